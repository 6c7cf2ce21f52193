// The documents of the Go package game/frames, and what the shell asks of a game.

/** @typedef {{alias: string, colour: string, badge: string}} Seat */
/** @typedef {{label: string, colour: string}} Series */
/** @typedef {{title: string, detail: string}} Headline */
/** @typedef {{story?: string[], warning?: string}} Verification */
/** @typedef {{label: string, value: string, detail: string, colour: string, fill: number}} Score */
/** @typedef {"heading" | "good" | "bad" | "plain" | "speech" | "fallback"} Tone */
/** @typedef {{tick: number, tone: Tone, seat: number, text: string, seatText?: string, mark?: boolean, known: string}} FeedEvent */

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
 * @property {number} [speedUp]
 * @property {Headline} [banner]
 * @property {Score[]} scores
 * @property {Card[]} cards
 * @property {unknown} board
 */

/**
 * @typedef {object} Header
 * @property {string} game
 * @property {string} title
 * @property {string} subtitle
 * @property {number} ticksPerSecond
 * @property {Seat[]} seats
 * @property {Series[]} series
 * @property {unknown} layout
 */

/** @typedef {Header & {names: string[], ticks: number, events: FeedEvent[], graph: number[][], result: Headline | null}} Overview */
/** @typedef {Header & {seat: number, frame: Frame, events: FeedEvent[], result: Headline | null}} PlayerPage */
/** @typedef {{from: number, stride: number, count: number, observer: number}} FrameRange */

/**
 * A point in time: `mix` of the way from one frame to the next.
 * @typedef {{frame: Frame, next: Frame, mix: number}} Moment
 */

/**
 * Where a episode comes from: the server, or WebAssembly in the page.
 * @typedef {object} Source
 * @property {() => Promise<Overview>} overview
 * @property {(range: FrameRange) => Promise<Frame[]>} frames
 * @property {() => Promise<Verification>} verification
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
 * @property {number} observer a seat, or SPECTATOR
 */

/** @typedef {{label: string, key: string, on: boolean}} Toggle */

/**
 * What `createPainter(layout, seats)` in games/NAME/board.js returns.
 * @template Board
 * @typedef {object} Painter
 * @property {number} aspect the width over the height that suits the board
 * @property {Toggle[]} toggles the shell flips these
 * @property {(brush: Brush, scene: Scene<Board>) => (Anchor | undefined)[]} draw returns where each seat's speech belongs
 * @property {(pixel: Point) => Point} locate finds a pixel of the last picture on the board
 */

/**
 * What `createControls(link)` in games/NAME/controls.js is given, to let a person play.
 * @typedef {object} SeatLink
 * @property {HTMLElement} panel for the game's own controls
 * @property {(message: string | Uint8Array<ArrayBuffer>) => void} send writes to the seat's socket
 * @property {(text: string) => void} prompt tells the person what to do
 * @property {AbortSignal} signal fires when the seat is lost
 */

/**
 * The player's side of a game's protocol, worked by hand.
 * @template Board
 * @typedef {object} Controls
 * @property {(message: string | ArrayBuffer) => void} receive
 * @property {(place: Point, view: {seat: number, frame: {board: Board}}) => void} point takes a click on the board
 */

/** The observer that sees everything. */
export const SPECTATOR = -1;
