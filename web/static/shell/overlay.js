// Orders drawn over the board: the one played and the better one, or any number of others.

/** @import { Brush, Move, Orders, Point } from "./types.js" */
import { make, part, tint } from "./dom.js";
import { at, disc, fade, INK, line, text } from "./paint.js";

/**
 * Orders differ in pattern and sign as well as in colour.
 * @typedef {{colour: string, dashed: boolean, sign: string}} Look
 */

/** @type {Record<string, Look>} */
const ROLES = {
  played: { colour: "#ff7468", dashed: false, sign: "✕" },
  better: { colour: "#5fdc9b", dashed: true, sign: "✓" },
};
const COLOURS = ["#7cc4ff", "#ffc857", "#c9a2ff", "#ff8fb1", "#f4f6fa", "#ffa94d"];
const CORNERS = ["bottom right", "bottom left", "top right", "top left"];
/** In pixels. A board narrower than SMALL_BOARD gets finer lines. */
const SIGN_RADIUS = 10;
const LANE = 7;
const SMALL_BOARD = 560;

/** @type {(value: number) => string} */
const figure = (value) => value.toFixed(Math.abs(value) < 10 ? 2 : 1);

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Orders with one label. @typedef {{label: string, look: Look, moves: Move[]}} Group */

/** @type {(moves: Move[]) => Group[]} */
function groupByLabel(moves) {
  let others = 0;
  return [...new Set(moves.map((move) => move.label))].map((label) => {
    const own = moves.filter((move) => move.label === label);
    const role = ROLES[own[0].role ?? ""];
    if (!role) others++;
    const look = role ?? { colour: COLOURS[(others - 1) % COLOURS.length], dashed: false, sign: String(others) };
    return { label, look, moves: own };
  });
}

/**
 * A line of the legend. Several orders with one label are summed up by their mean value.
 * @param {Group} group
 */
function describe({ label, look, moves }) {
  const values = moves.flatMap((move) => move.value ?? []);
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const orders = [...new Set(moves.map((move) => move.order))];
  const row = make(
    "li",
    look.dashed ? "dashed" : "",
    make("span", "sign", look.sign),
    make("b", "", label, values.length ? ` ${figure(mean)}` : "", moves.length > 1 ? ` ×${moves.length}` : ""),
    make("span", "move-order", orders.join("; ")),
  );
  row.title = orders.join("\n");
  return tint(row, look.colour);
}

/**
 * A path as a bold arrow, and its target as a ring at the end of a dotted line.
 * @type {(brush: Brush, path: Point[], target: Point | undefined, look: Look, width: number) => void}
 */
function drawMove(brush, path, target, { colour, dashed }, width) {
  const end = path.at(-1);
  if (target) {
    const dots = { stroke: colour, width: width / 2, dash: [2, 5] };
    if (end) line(brush, [end.x, end.y, target.x, target.y], dots);
    disc(brush, target.x, target.y, 2.2 * width, { stroke: fade(INK, 0.8), width: width + 1 });
    disc(brush, target.x, target.y, 2.2 * width, { stroke: colour, width: width / 2 });
    disc(brush, target.x, target.y, width / 2, { fill: colour });
  }
  const before = end && path.findLast((point) => distance(point, end) > 2 * width);
  if (!end || !before) return;
  const points = path.flatMap(({ x, y }) => [x, y]);
  const dash = dashed ? [2.4 * width, 1.6 * width] : [];
  line(brush, points, { stroke: fade(INK, 0.8), width: width + 3, dash });
  line(brush, points, { stroke: colour, width, dash });
  at(brush, { ...end, angle: Math.atan2(end.y - before.y, end.x - before.x), scale: width }, () => {
    line(brush, [1.6, 0, -2.2, -2, -2.2, 2], { fill: colour, stroke: INK, width: 0.3 });
  });
}

/**
 * Finds a spot beside a path's end that is on the board, and as clear as can be of what is there already.
 * @type {(end: Point, taken: Point[], reach: number, board: {width: number, height: number}) => Point}
 */
function clearSpot(end, taken, reach, { width, height }) {
  const within = (/** @type {number} */ value, /** @type {number} */ size) =>
    Math.max(SIGN_RADIUS, Math.min(value, size - SIGN_RADIUS));
  const spots = Array.from({ length: 8 }, (_, i) => ({
    x: within(end.x + reach * Math.cos(((i - 1) * Math.PI) / 4), width),
    y: within(end.y + reach * Math.sin(((i - 1) * Math.PI) / 4), height),
  }));
  const room = (/** @type {Point} */ spot) => Math.min(...taken.map((point) => distance(point, spot)));
  return spots.reduce((best, spot) => (room(spot) > room(best) + 1 ? spot : best));
}

/**
 * Puts the legend in the corner where it hides least.
 * @type {(points: Point[], board: {width: number, height: number}) => void}
 */
function placeLegend(points, { width, height }) {
  const legend = part("moves");
  const [across, down] = [legend.offsetWidth + 3 * SIGN_RADIUS, legend.offsetHeight + 3 * SIGN_RADIUS];
  const covers = CORNERS.map((corner) => {
    const [right, low] = [corner.includes("right"), corner.includes("bottom")];
    return points.filter(({ x, y }) => (right ? width - x : x) < across && (low ? height - y : y) < down).length;
  });
  legend.dataset.corner = CORNERS[covers.indexOf(Math.min(...covers))];
}

/** Draws a set of orders on the board, and lists them in its legend. */
export class Overlay {
  /** @type {Group[]} */
  #groups = [];
  #shown = "";

  /** Every point that it draws, in the board's units. */
  get points() {
    const moves = this.#groups.flatMap((group) => group.moves);
    return moves.flatMap(({ path = [], target }) => (target ? [...path, target] : path));
  }

  /**
   * @param {Orders | undefined} orders
   * @returns {boolean} whether that changed anything
   */
  set(orders) {
    const showing = JSON.stringify(orders ?? "");
    if (showing === this.#shown) return false;
    this.#shown = showing;
    this.#groups = groupByLabel(orders?.moves ?? []);
    part("moves").hidden = !orders;
    part("moves-title").textContent = orders?.title ?? "";
    part("moves-list").replaceChildren(...this.#groups.map(describe));
    return true;
  }

  /**
   * @param {Brush} brush
   * @param {(place: Point) => Point} project gives the pixel of a place on the board
   * @param {{width: number, height: number}} board
   */
  draw(brush, project, board) {
    if (!this.#groups.length) return;
    const size = board.width < SMALL_BOARD ? 0.75 : 1;
    const taken = this.points.map(project);
    /** @type {{end: Point, look: Look}[]} */
    const ends = [];
    for (const [index, { look, moves }] of this.#groups.entries()) {
      // Each label's paths lie a little aside, so that two orders which go the same way both show.
      const aside = size * Math.min(LANE, (2 * LANE) / this.#groups.length) * (index - (this.#groups.length - 1) / 2);
      const shifted = (/** @type {Point} */ { x, y }) => ({ x: x + aside, y: y + aside });
      for (const { path = [], target } of moves) {
        const [pixels, aim] = [path.map(project).map(shifted), target && project(target)];
        drawMove(brush, pixels, aim, look, size * (look.dashed || moves.length > 1 ? 3.5 : 4.5));
        const end = pixels.at(-1) ?? aim;
        if (end) ends.push({ end, look });
      }
    }
    for (const { end, look } of ends) {
      const spot = clearSpot(end, taken, 2.4 * size * SIGN_RADIUS, board);
      taken.push(spot);
      line(brush, [end.x, end.y, spot.x, spot.y], { stroke: look.colour, width: 1.5 });
      disc(brush, spot.x, spot.y, size * SIGN_RADIUS, { fill: look.colour, stroke: INK, width: 2 });
      text(brush, look.sign, spot.x, spot.y, 1.3 * size * SIGN_RADIUS, INK);
    }
    placeLegend(taken, board);
  }
}
