// The documents of the Go package game/film, and what the shell asks of a game.

/** @typedef {{alias: string, colour: string, badge: string}} Seat */
/** @typedef {{label: string, colour: string}} Series */
/** @typedef {{title: string, detail: string}} Verdict */
/** @typedef {{story?: string[], warning?: string}} Review */
/** @typedef {{label: string, value: string, detail: string, colour: string, fill: number}} Score */
/** @typedef {"chapter" | "good" | "bad" | "plain" | "speech" | "fallback"} Tone */
/** @typedef {{tick: number, tone: Tone, seat: number, text: string, mark?: boolean, known: number}} Cue */

/**
 * @typedef {object} Card
 * @property {string} [status]
 * @property {{label: string, fill: number}} [meter]
 * @property {boolean} [out]
 * @property {string} [order]
 * @property {string} [note]
 * @property {string} [say]
 */

/**
 * @typedef {object} Frame
 * @property {number} tick
 * @property {string} clock
 * @property {string} phase
 * @property {number} [hurry]
 * @property {Verdict} [banner]
 * @property {Score[]} scores
 * @property {Card[]} cards
 * @property {unknown} board
 */

/**
 * @typedef {object} Bill
 * @property {string} game
 * @property {string} title
 * @property {string} subtitle
 * @property {number} ticksPerSecond
 * @property {Seat[]} seats
 * @property {Series[]} series
 * @property {unknown} stage
 */

/** @typedef {Bill & {names: string[], ticks: number, cues: Cue[], graph: number[][], verdict: Verdict | null}} Overview */
/** @typedef {Bill & {seat: number, frame: Frame, cues: Cue[], verdict: Verdict | null}} Glimpse */
/** @typedef {{from: number, stride: number, count: number, eye: number}} Shot */

/**
 * A point in time: `mix` of the way from one frame to the next.
 * @typedef {{frame: Frame, next: Frame, mix: number}} Moment
 */

/**
 * Where a film comes from: the server, or WebAssembly in the page.
 * @typedef {object} Source
 * @property {() => Promise<Overview>} overview
 * @property {(shot: Shot) => Promise<Frame[]>} frames
 * @property {() => Promise<Review>} review
 * @property {(seat: number) => Promise<import("./inspector.js").Decision[]>} decisions
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {below?: boolean}} Anchor */
/** @typedef {CanvasRenderingContext2D} Brush */

/**
 * One picture to draw. Sizes are in CSS pixels, to which the brush is already scaled.
 * @template Board
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {Board} board
 * @property {Board} next
 * @property {number} mix
 * @property {number} time in ticks, with a fraction
 * @property {number} eye a seat, or SPECTATOR
 */

/** @typedef {{label: string, key: string, on: boolean}} Toggle */

/**
 * What `createRenderer(stage, seats)` in games/NAME/board.js returns.
 * @template Board
 * @typedef {object} Renderer
 * @property {number} aspect the width over the height that suits the board
 * @property {Toggle[]} toggles the shell flips these
 * @property {(brush: Brush, scene: Scene<Board>) => (Anchor | undefined)[]} draw returns where each seat's speech belongs
 * @property {(pixel: Point) => Point} locate finds a pixel of the last picture on the board
 */

/**
 * What `createPilot(desk)` in games/NAME/pilot.js is given, to let a person play.
 * @typedef {object} Desk
 * @property {HTMLElement} panel for the game's own controls
 * @property {(message: string | Uint8Array<ArrayBuffer>) => void} send writes to the seat's socket
 * @property {(text: string) => void} prompt tells the person what to do
 * @property {AbortSignal} signal fires when the seat is lost
 */

/**
 * The player's side of a game's protocol, worked by hand.
 * @template Board
 * @typedef {object} Pilot
 * @property {(message: string | ArrayBuffer) => void} receive
 * @property {(place: Point, view: {seat: number, frame: {board: Board}}) => void} point takes a click on the board
 */

/** The eye that sees everything. */
export const SPECTATOR = -1;
