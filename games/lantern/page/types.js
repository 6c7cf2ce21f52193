// The documents of the Go package games/lantern/frames. Places are in the map's
// pixels, angles are radians clockwise from east, and ages run from 0 to 1.

/** @import { Point } from "../../shell/types.js" */

/** @typedef {[x: number, y: number, width: number, height: number]} Rect */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Rect[]} walls
 * @property {Rect} pen
 * @property {Rect} door
 * @property {number[][]} openings
 * @property {number} crateSize
 * @property {number} cone a beam's angle to each side of its aim
 * @property {number} slack how much wider its fan is, and so how far it can be eased round
 * @property {number} range
 * @property {number} bubble
 * @property {number} sight
 * @property {boolean} labels
 */

/**
 * @typedef {object} CogDetails
 * @property {number} seat
 * @property {number} aim
 * @property {"" | "crawling" | "found" | "waiting"} state
 * @property {boolean} hider
 * @property {number} [exposure]
 * @property {number} [heartbeat] from 1 to 5
 * @property {Point} [goal]
 * @property {Fan} [beam]
 * @property {Fan} [halo]
 * @property {Fan} [sight]
 */

/** @typedef {Point & CogDetails} Cog */
/** @typedef {{from: number, step: number, reach: number[]}} Fan */
/** @typedef {Point & {id: string, state: "loose" | "locked" | "broken", work?: number}} Crate */
/** @typedef {Point & {kind: "step" | "push" | "break", radius: number, age: number}} Sound */
/** @typedef {Point & {seat: number, age: number}} Find */
/** @typedef {{angle: number, band: string}} Glint */

/**
 * @typedef {object} Board
 * @property {boolean} hunting
 * @property {number} dark
 * @property {Cog[]} cogs
 * @property {Crate[]} [crates]
 * @property {Sound[]} [sounds]
 * @property {Find[]} [finds]
 * @property {Glint[]} [glints]
 */

export {};
