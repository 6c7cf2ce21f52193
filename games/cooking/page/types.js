// The documents of the Go package games/cooking/frames. Places are tiles, and shares and ages run from 0 to 1.

/** @import { Point } from "../../shell/types.js" */

/**
 * @typedef {"veg" | "meat" | "chopped_veg" | "chopped_meat" | "clean_plate" | "dirty_plate"
 *   | "dish_salad" | "dish_soup" | "dish_fries"} Item
 */

/** @typedef {"veg" | "meat" | "plate" | "chop" | "pot" | "fryer" | "pass" | "sink" | "board"} StationKind */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Point[]} counters every tile that is not floor
 * @property {(Point & {kind: StationKind})[]} stations
 */

/**
 * What is going on at a counter or a station.
 * @typedef {object} WorkDetails
 * @property {Item} [item]
 * @property {"working" | "cooking" | "ready" | "burned"} [state]
 * @property {number} [share] of the work done, or once ready, of the time left before it burns
 * @property {number} [ticks] left until it is done, or once ready, until it burns
 */

/** @typedef {Point & WorkDetails} Work */
/** @typedef {Point & {seat: number, item?: Item, reach?: Point, blocked?: boolean}} Cog */
/** @typedef {{id: number, recipe: string, dish: Item, ticks?: number, share?: number}} Ticket */
/** @typedef {Point & {text: string, good: boolean, age: number}} Pop */

/**
 * @typedef {object} Board
 * @property {Cog[]} cogs
 * @property {Work[]} [work]
 * @property {Ticket[] | null} tickets null when the order board is out of the seat's sight
 * @property {Pop[]} [pops]
 * @property {(Point & {count: number, share: number})[]} [heat]
 * @property {Point[]} [unseen]
 */

export {};
