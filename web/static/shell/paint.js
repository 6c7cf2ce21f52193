// Strokes that the games' painters share.

/** @import { Brush, Point } from "./types.js" */

export const TURN = 2 * Math.PI;
export const INK = "#0b0e14";
export const PAPER = "#f4f6fa";

const FONT = getComputedStyle(document.documentElement).getPropertyValue("--font-display");

/** @type {(from: number, to: number, mix: number) => number} */
export const lerp = (from, to, mix) => from + (to - from) * mix;

/** @type {(from: Point, to: Point, mix: number) => Point} */
export const between = (from, to, mix) => ({ x: lerp(from.x, to.x, mix), y: lerp(from.y, to.y, mix) });

/**
 * Eases an angle the short way round.
 * @type {(from: number, to: number, mix: number) => number}
 */
export const swing = (from, to, mix) => from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * mix;

/**
 * A fixed scatter from 0 to 1, so that textures and sparks look the same on every visit to a tick.
 * @type {(a: number, b?: number) => number}
 */
export const scatter = (a, b = 0) => Math.abs(Math.sin(a * 127.1 + b * 311.7) * 43758.5453) % 1;

/**
 * Gives a #rrggbb colour an opacity.
 * @type {(colour: string, alpha: number) => string}
 */
export const fade = (colour, alpha) =>
  colour +
  Math.round(255 * Math.max(0, Math.min(alpha, 1)))
    .toString(16)
    .padStart(2, "0");

/** Maps a board's own units onto the screen. */
export class Camera {
  /** Pixels to a unit. */
  scale = 1;
  #origin = { x: 0, y: 0 };

  /**
   * Centres on a place, as close in as still shows a span of the board.
   * @param {{width: number, height: number}} screen
   * @param {Point} centre
   * @param {{width: number, height: number}} span
   * @param {{width: number, height: number}} [board] whose edges it then keeps from coming into view
   */
  frame(screen, centre, span, board) {
    this.scale = Math.min(screen.width / span.width, screen.height / span.height);
    this.#origin = { x: screen.width / 2 - centre.x * this.scale, y: screen.height / 2 - centre.y * this.scale };
    if (!board) return;
    this.#origin.x = Math.min(0, Math.max(this.#origin.x, screen.width - board.width * this.scale));
    this.#origin.y = Math.min(0, Math.max(this.#origin.y, screen.height - board.height * this.scale));
  }

  /** @param {Brush} brush */
  apply(brush) {
    brush.transform(this.scale, 0, 0, this.scale, this.#origin.x, this.#origin.y);
  }

  /** @type {(place: Point) => Point} */
  pixel = ({ x, y }) => ({ x: this.#origin.x + x * this.scale, y: this.#origin.y + y * this.scale });

  /** @type {(pixel: Point) => Point} */
  place = ({ x, y }) => ({ x: (x - this.#origin.x) / this.scale, y: (y - this.#origin.y) / this.scale });
}

/** Scenery that is painted once for each size of screen, and copied from then on. */
export class Backdrop {
  #canvas = document.createElement("canvas");
  #painted = "";
  #paint;

  /** @param {(brush: Brush) => void} paint */
  constructor(paint) {
    this.#paint = paint;
  }

  /** @param {Brush} brush */
  draw(brush) {
    const { width, height } = brush.canvas;
    const transform = brush.getTransform();
    if (this.#painted !== `${width} ${height} ${transform}`) {
      this.#painted = `${width} ${height} ${transform}`;
      const own = /** @type {Brush} */ (Object.assign(this.#canvas, { width, height }).getContext("2d"));
      own.setTransform(transform);
      this.#paint(own);
    }
    brush.resetTransform();
    brush.drawImage(this.#canvas, 0, 0);
    brush.setTransform(transform);
  }
}

/**
 * Paints about a place, turned and scaled, and leaves the brush as it was.
 * @param {Brush} brush
 * @param {Point & {angle?: number, scale?: number, alpha?: number}} pose
 * @param {() => void} paint
 */
export function at(brush, { x, y, angle = 0, scale = 1, alpha = 1 }, paint) {
  brush.save();
  brush.translate(x, y);
  brush.rotate(angle);
  brush.scale(scale, scale);
  brush.globalAlpha *= Math.max(alpha, 0);
  paint();
  brush.restore();
}

/**
 * @typedef {object} Style
 * @property {string | CanvasGradient | CanvasPattern} [fill]
 * @property {string} [stroke]
 * @property {number} [width] of the stroke
 * @property {number[]} [dash]
 * @property {number | number[]} [round] the radius of a box's corners
 */

/**
 * Fills and strokes the path that has been traced.
 * @param {Brush} brush
 * @param {Style} style
 */
export function ink(brush, { fill, stroke, width = 1, dash = [] }) {
  if (fill) {
    brush.fillStyle = fill;
    brush.fill();
  }
  if (stroke) {
    Object.assign(brush, {
      strokeStyle: stroke,
      lineWidth: width,
      lineJoin: "round",
      lineCap: dash.length ? "butt" : "round",
    });
    brush.setLineDash(dash);
    brush.stroke();
  }
}

/** @type {(brush: Brush, x: number, y: number, radius: number, style: Style) => void} */
export function disc(brush, x, y, radius, style) {
  oval(brush, x, y, radius, radius, style);
}

/** @type {(brush: Brush, x: number, y: number, rx: number, ry: number, style: Style, angle?: number) => void} */
export function oval(brush, x, y, rx, ry, style, angle = 0) {
  brush.beginPath();
  brush.ellipse(x, y, Math.max(rx, 0), Math.max(ry, 0), angle, 0, TURN);
  ink(brush, style);
}

/** @type {(brush: Brush, x: number, y: number, width: number, height: number, style: Style) => void} */
export function box(brush, x, y, width, height, style) {
  brush.beginPath();
  brush.roundRect(x, y, width, height, style.round ?? 0);
  ink(brush, style);
}

/**
 * Joins points given as x, y, x, y…, and closes the shape if it is filled.
 * @type {(brush: Brush, points: number[], style: Style) => void}
 */
export function line(brush, points, style) {
  brush.beginPath();
  for (let i = 0; i < points.length; i += 2) brush.lineTo(points[i], points[i + 1]);
  if (style.fill) brush.closePath();
  ink(brush, style);
}

/**
 * A ring about the origin that fills clockwise from the top.
 * @type {(brush: Brush, radius: number, share: number, colour: string, width: number) => void}
 */
export function dial(brush, radius, share, colour, width) {
  disc(brush, 0, 0, radius, { stroke: fade(INK, 0.75), width: width * 1.7 });
  brush.beginPath();
  brush.arc(0, 0, radius, -TURN / 4, TURN * (share - 1 / 4));
  ink(brush, { stroke: colour, width });
}

/**
 * A round wash of colour that thins to nothing at its rim.
 * @type {(brush: Brush, x: number, y: number, radius: number, colour: string, alpha: number) => void}
 */
export function glow(brush, x, y, radius, colour, alpha) {
  const fill = brush.createRadialGradient(x, y, 0, x, y, radius);
  fill.addColorStop(0, fade(colour, alpha));
  fill.addColorStop(1, fade(colour, 0));
  disc(brush, x, y, radius, { fill });
}

/**
 * The toothed wheel that every player is, about the origin.
 * @type {(brush: Brush, radius: number, spin: number, style: Style) => void}
 */
export function gear(brush, radius, spin, style) {
  const teeth = 8;
  const profile = [
    [-0.3, 0.8],
    [-0.17, 1],
    [0.17, 1],
    [0.3, 0.8],
  ];
  const points = Array.from({ length: teeth }, (_, tooth) =>
    profile.flatMap(([along, out]) => {
      const angle = spin + ((tooth + along) * TURN) / teeth;
      return [Math.cos(angle) * radius * out, Math.sin(angle) * radius * out];
    }),
  );
  line(brush, points.flat(), style);
}

/**
 * A size of text in the brush's units, raised if it would be fewer pixels than can be read.
 * @type {(brush: Brush, size: number, pixels: number) => number}
 */
export function legible(brush, size, pixels) {
  const { a, b } = brush.getTransform();
  return Math.max(size, (pixels * devicePixelRatio) / Math.hypot(a, b));
}

/**
 * Centred text, with a dark edge if asked.
 * @type {(brush: Brush, words: string, x: number, y: number, size: number, colour: string, edge?: boolean) => void}
 */
export function text(brush, words, x, y, size, colour, edge = false) {
  // Browsers round very small font sizes, and a board's unit may be a metre.
  const em = 32;
  at(brush, { x, y, scale: size / em }, () => {
    Object.assign(brush, {
      font: `700 ${em}px ${FONT}`,
      textAlign: "center",
      textBaseline: "middle",
      fillStyle: colour,
    });
    if (edge) {
      Object.assign(brush, { strokeStyle: fade(INK, 0.85), lineWidth: em / 4, lineJoin: "round" });
      brush.setLineDash([]);
      brush.strokeText(words, 0, 2);
    }
    brush.fillText(words, 0, 2);
  });
}
