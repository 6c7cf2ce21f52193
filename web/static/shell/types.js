// The documents of the Go packages game/frames and internal/viewer, and what the shell asks of a game.

/** @typedef {{alias: string, colour: string, badge: string}} Seat */
/** @typedef {{label: string, colour: string}} Series */
/** @typedef {{title: string, detail: string, noScore?: boolean}} Headline */
/** @typedef {{story?: string[], warning?: string}} Verification */
/** @typedef {{label: string, value: string, detail: string, colour: string, fill: number}} Score */
/** @typedef {"heading" | "good" | "bad" | "plain" | "speech" | "fallback"} Tone */

/**
 * @typedef {object} FeedEvent
 * @property {number} tick
 * @property {Tone} tone
 * @property {number} seat
 * @property {string} text
 * @property {string} [seatText]
 * @property {boolean} [mark]
 * @property {string} known a bit for each seat that learns of it, as a decimal number
 */

/**
 * @typedef {object} Card
 * @property {string} [status]
 * @property {{label: string, fill: number}} [meter]
 * @property {string} [score]
 * @property {boolean} [acting]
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
 * @property {Score[]} [scores]
 * @property {Card[]} cards
 * @property {unknown} board
 */

/**
 * @typedef {object} Header
 * @property {string} game
 * @property {string} title
 * @property {string} subtitle
 * @property {string} [scoring] how the score is made
 * @property {number} ticksPerSecond
 * @property {boolean} [turns] whether a tick is a turn
 * @property {boolean} [listsBoard]
 * @property {string[]} [bySeat] the board's keys whose lists have an entry for each seat
 * @property {Seat[]} seats
 * @property {Series[]} series
 * @property {unknown} layout
 */

/** @typedef {Header & {events: FeedEvent[], result: Headline | null}} Page */
/** @typedef {Page & Extras & {names: string[], ticks: number, graph: number[][]}} Overview */
/** @typedef {Page & {seat: number, frame: Frame}} PlayerPage */
/** @typedef {{from: number, stride: number, count: number, observer: number}} FrameRange */

/**
 * What a host adds to an overview.
 * @typedef {object} Extras
 * @property {string} [edition] tells this episode from any other at its address
 * @property {Side[]} [sides] those that can be reviewed: none while the episode goes on
 * @property {(Orders & {tick: number})[]} [overlays]
 * @property {RunLink} [run] where a stored episode is
 * @property {boolean} [asks] whether the server can ask again
 * @property {{from: number, to: number, inside: string, outside: string}} [counted] the only ticks that were scored
 */

/**
 * @typedef {object} RunLink
 * @property {number} run
 * @property {string} episode
 * @property {string} path
 * @property {number} [fork] the turn from which it goes on from another episode
 * @property {string} [original] that episode, if it is stored
 * @property {string} [originalPath]
 */

/** @typedef {{name: string, seats: number[], first: boolean}} Side */
/** @typedef {{path?: Point[], target?: Point}} Way where an order led and what it aimed at, in the board's units */
/** @typedef {{colour: string, dashed: boolean, sign: string}} Look orders differ in more than their colour */
/** @typedef {{role?: "played" | "better", look?: Look, faint?: boolean}} Styling */
/** @typedef {Way & Styling & {label: string, order: string, value?: number}} Move */
/** @typedef {{title: string, moves: Move[], decimals?: number}} Orders some orders at one position, to draw */
/** @typedef {{turn: number, tick: number, seat: number}} SeatTurn */
/** @typedef {SeatTurn & Way & {phase?: string, order: string, outcome?: string, kind?: string}} Account */

/**
 * @typedef {object} MistakeDetails
 * @property {string} alias
 * @property {number} loss
 * @property {number} margin
 * @property {boolean} together
 * @property {string} [kind]
 * @property {{name?: string}} [place]
 * @property {string} knew
 * @property {string} played
 * @property {string} why
 * @property {string} better
 * @property {string} instead
 * @property {Way} played_move
 * @property {Way} better_move
 */

/** @typedef {SeatTurn & MistakeDetails} Mistake */

/**
 * @typedef {object} Review
 * @property {number} seat
 * @property {string} side
 * @property {string} [part]
 * @property {string} champion
 * @property {{bot: string, stand_in: boolean}[]} others
 * @property {number} score
 * @property {number} min_score
 * @property {number} max_score
 * @property {number} decimals
 * @property {{name: string, points: number, detail?: string}[]} score_parts
 * @property {string} summary
 * @property {Record<"mistakes" | "leak" | "luck" | "unplayed", number>} lost
 * @property {{turn: number, tick: number, value: number}[]} curve
 * @property {Mistake[]} mistakes worst first
 * @property {{loss: number}[]} leaks
 * @property {string[]} leak_words
 * @property {(SeatTurn & {loss: number, why: string})[]} bad_luck
 * @property {Account[]} turns
 */

/**
 * A point in time: `mix` of the way from one frame to the next.
 * @typedef {{frame: Frame, next: Frame, mix: number}} Moment
 */

/**
 * Where an episode comes from: the server, or WebAssembly in the page.
 * @typedef {object} Source
 * @property {() => Promise<Overview>} overview
 * @property {(range: FrameRange) => Promise<Frame[]>} frames
 * @property {() => Promise<Verification>} verification
 * @property {(seat: number) => Promise<import("./inspector.js").Log>} decisions
 * @property {(seat: number) => Promise<Review>} review of that seat's side
 * @property {boolean} [reviewsOnRequest] whether a review waits until it is asked for
 * @property {boolean} [loops] whether playback starts again at the end, as the platform wants of a replay
 * @property {(context: AskerContext) => Promise<Asker>} [createAsker] loads the Ask again tab
 */

/**
 * The Ask again tab, which only the view command has.
 * @typedef {object} Asker
 * @property {(seat: number) => void} open goes to that seat's decision at the playhead
 * @property {(frame: Frame) => Orders | undefined} show follows the playback, and gives what to draw on the board
 */

/**
 * @typedef {object} AskerContext
 * @property {import("./playback.js").Playback} playback
 * @property {import("./screen.js").Screen} screen
 * @property {import("./tabs.js").Tabs} tabs
 * @property {(last: number) => number} usualSeat is the seat to ask at, given the one last asked at or SPECTATOR
 * @property {(seat: number, turn: number) => boolean} needsMates for a mistake that team-mates must help to mend
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {below?: boolean}} Anchor where a seat's speech bubble belongs, in pixels */
/** @typedef {CanvasRenderingContext2D} Brush */

/**
 * One picture to draw. Sizes are in CSS pixels, to which the brush is already scaled.
 * @template Board
 * @typedef {object} Scene
 * @property {number} width
 * @property {number} height
 * @property {Board} board
 * @property {Board} next the board that follows
 * @property {number} mix how far the picture is from `board` to `next`, from 0 to 1
 * @property {number} time in ticks, with a fraction
 * @property {number} observer a seat, or SPECTATOR
 * @property {Card[]} cards by seat
 * @property {Point[]} focus places on which orders are drawn, which a moving camera should keep in view
 */

/** @typedef {{label: string, key: string, on: boolean}} Toggle */
/** @typedef {{means: string, draw: (brush: Brush) => void}} BoardSymbol drawn within 24 pixels of the origin */

/**
 * What `createPainter(layout, seats)` in a game's board.js returns.
 * @template Board
 * @typedef {object} Painter
 * @property {number} aspect the width over the height that suits the board
 * @property {(brush: Brush, scene: Scene<Board>) => (Anchor | undefined)[] | void} draw may return anchors, by seat
 * @property {Toggle[]} [toggles] the shell gives each a button and a key, which flip `on`
 * @property {(pixel: Point) => Point} [locate] finds a pixel of the last picture on the board
 * @property {(place: Point) => Point} [project] the reverse, with which orders' paths and targets are drawn
 * @property {BoardSymbol[]} [symbols] for the board's key
 */

/**
 * What `createControls(connection)` in a game's controls.js is given, to let a person play.
 * @typedef {object} Connection
 * @property {HTMLElement} panel for the game's own controls
 * @property {(message: string | Uint8Array<ArrayBuffer>) => void} send writes to the seat's socket
 * @property {(text: string) => void} prompt tells the person what to do
 * @property {() => void} ordered says that the turn's order has been sent
 * @property {AbortSignal} signal fires when the seat is lost
 */

/**
 * The player's side of a game's protocol, worked by hand.
 * @template Board
 * @typedef {object} Controls
 * @property {(message: string | ArrayBuffer) => void} receive
 * @property {(place: Point, page: {seat: number, frame: {board: Board}}) => void} [point] takes a click on the board
 * @property {boolean} [repeats] whether quick clicks are each a move. Otherwise a double click counts once.
 */

/**
 * What `createOrder(panel)` in a game's controls.js returns: the inputs of one order, which it has put in the panel.
 * @template View, Board
 * @typedef {object} OrderControls
 * @property {(view: View) => string} show fits them to a seat's view, and says how to use them
 * @property {(place: Point, board: Board) => void} point takes a click on the board
 * @property {() => object} read gives the order, as a model's reply would
 */

/** The observer who sees everything. */
export const SPECTATOR = -1;
