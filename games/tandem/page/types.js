// The documents of the Go package games/tandem/frames. Places are in metres with
// y down, angles are radians clockwise from east, and ages run from 0 to 1.

/** @import { Point } from "../../shell/types.js" */

/** @typedef {Point & {width: number, height: number}} Rect */
/** @typedef {Rect & {kind: "ring" | "partition" | "block" | "pillar"}} Wall */
/** @typedef {Point & {width: number, through: number}} Door */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {Wall[]} walls
 * @property {Door[]} doors
 * @property {Point[]} route
 * @property {Rect} goal
 * @property {{length: number, width: number}} couch
 * @property {number} cogRadius
 */

/**
 * @typedef {object} Carrier
 * @property {number} offset along the couch
 * @property {Point} [force] as a share of the most that a seat can give
 * @property {Point} [strain] as a share of the grip limit
 * @property {number} [slip]
 * @property {boolean} [braced]
 */

/** @typedef {Point & {kind: "scrape" | "impact" | "drop", points: number, age: number}} Knock */

/**
 * @typedef {object} BoardDetails
 * @property {number} angle
 * @property {Carrier[]} carriers
 * @property {number} damage from 0 to 1
 * @property {number} doorsCleared
 * @property {boolean} [dropped]
 * @property {Point[]} [trail]
 * @property {Point[]} [scuffs]
 * @property {Knock[]} [knocks]
 * @property {{walls: number[], doors: number, radius: number}} [known] all that a seat's view lists
 */

/** @typedef {Point & BoardDetails} Board */

export {};
