// The requests of the Ask again tab, and the documents of the Go package internal/viewer/ask.

/** @import { Way } from "../shell/types.js" */
/** @import { Order, Schema } from "../shell/fields.js" */
import { post } from "../shell/token.js";

/** @typedef {{seat: number, turn: number, together: boolean}} Place */
/** @typedef {{turn: number, tick: number}} Turn */
/** @typedef {{text: string, model: string}} Strategy */
/** @typedef {{value: number, margin: number, exact?: boolean}} Valued */
/** @typedef {Valued & {order: string, outcome?: string, kind?: string, move: Way}} Answer */
/** @typedef {{kind: "order" | "plan", view: unknown, schema?: Schema, legal?: Order[]}} Question */

/**
 * @typedef {object} Position
 * @property {number} seat
 * @property {number} turn
 * @property {boolean} together
 * @property {number} tick
 * @property {string} alias
 * @property {string} [part]
 * @property {string} [knew]
 * @property {string} champion_name says whose play the values rest on
 * @property {string} champion_bot
 * @property {Answer} champion
 * @property {Answer} [played]
 * @property {number} decimals
 * @property {Strategy & {name: string, own: boolean}} starting
 * @property {string[]} models
 * @property {number} most_asked
 * @property {Question} question
 * @property {string[]} caveats what to know before reading the values
 */

/**
 * @typedef {object} Progress
 * @property {number} run
 * @property {boolean} running
 * @property {boolean} finished
 * @property {string} [trouble]
 * @property {number} calls
 * @property {string} [cost]
 */

/**
 * @typedef {object} AttemptDetails
 * @property {string} key
 * @property {string} name
 * @property {Strategy} strategy
 * @property {string} diff from the strategy that the editor begins with
 * @property {number} asked
 * @property {number | null} value
 * @property {number} margin
 * @property {boolean} exact
 * @property {string} words
 * @property {((Answer | {order?: undefined}) & {questions: string[]})[]} answers
 */

/** @typedef {Progress & AttemptDetails} Attempt */
/** @typedef {{amount: number, unit: "dollars" | "calls"}} Cap */
/** @typedef {{words: string, calls: number, cap: Cap | null, obstacle?: string, notes: string[] | null}} Quote */
/** @typedef {{strategy: Strategy | null, alone: boolean, reply: string}} PlayOn */
/** @typedef {Place & {ask?: Strategy & {times: number}, play_on?: PlayOn, cap?: Cap}} Proposal */

/**
 * Each action's request and response.
 * @typedef {{
 *   turns: [{seat: number}, Turn[]],
 *   position: [Place, Position],
 *   attempts: [Place, Attempt[]],
 *   replies: [{question: string}, {text: string, fault?: string}[]],
 *   try: [Place & {order: object}, Answer & {words: string}],
 *   quote: [Proposal, Quote],
 *   start: [Proposal, {run: number}],
 *   progress: [{run: number}, Progress],
 *   stop: [{run: number}, Progress],
 *   "free-name": [{like: string}, {path: string}],
 *   "save-prompt": [{path: string, text: string, replace: boolean}, {path: string, exists: boolean}],
 * }} Actions
 */

/** @typedef {<A extends keyof Actions>(action: A, request: Actions[A][0]) => Promise<Actions[A][1]>} Call */

export const POLL_MILLISECONDS = 250;

/** @type {(edition: string) => Call} */
export const connect = (edition) => async (action, request) =>
  (await post(`ask/${action}?${new URLSearchParams({ edition })}`, request)).json();

/** @type {(position: Place) => Place} */
export const placeOf = ({ seat, turn, together }) => ({ seat, turn, together });

/** @type {(count: number, noun: string) => string} */
export const count = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(progress: Progress) => string} */
export function spent({ calls, cost, running }) {
  // A call that is on its way is counted at the most that it could cost.
  return count(calls, "call") + (cost ? `, ${running ? "at most " : ""}${cost}` : "");
}
