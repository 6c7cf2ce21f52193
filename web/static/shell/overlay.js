// Orders drawn over the board: the one played and the better one, or any number of others.

/** @import { Brush, Look, Move, Orders, Point } from "./types.js" */
import { make, part, tint } from "./dom.js";
import { at, box, disc, fade, INK, line, PAPER, text, TURN } from "./paint.js";

/** @type {Record<string, Look>} */
export const ROLES = {
  played: { colour: "#ff7468", dashed: false, sign: "✕" },
  better: { colour: "#5fdc9b", dashed: true, sign: "✓" },
};
const COLOURS = ["#7cc4ff", "#c9a2ff", "#ffc857", "#ff8fb1", "#7fe7e0", "#ffa94d"];
const CORNERS = ["bottom right", "bottom left", "top right", "top left"];
/** In pixels. A board narrower than SMALL_BOARD gets finer lines. */
const SIGN_RADIUS = 10;
const LANE = 7;
const SMALL_BOARD = 560;
/** The width of a digit on a sign, and the opacity of an order that another should stand out from. */
const DIGIT = 6.5;
const FAINT = 0.2;

/** @type {(number: number) => Look} */
export const otherLook = (number) => ({
  colour: COLOURS[(number - 1) % COLOURS.length],
  dashed: false,
  sign: String(number),
});

/** @type {(value: number, decimals?: number) => string} */
const figure = (value, decimals = Math.abs(value) < 10 ? 2 : 1) => value.toFixed(decimals);

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** Orders with one label. @typedef {{label: string, look: Look, moves: Move[]}} Group */

/** @type {(moves: Move[]) => Group[]} */
function groupByLabel(moves) {
  let others = 0;
  const keyOf = (/** @type {Move} */ { label, look }) => JSON.stringify([label, look]);
  return [...new Set(moves.map(keyOf))].map((key) => {
    const own = moves.filter((move) => keyOf(move) === key);
    const look = own[0].look ?? ROLES[own[0].role ?? ""];
    if (!look) others++;
    return { label: own[0].label, look: look ?? otherLook(others), moves: own };
  });
}

/**
 * A line of the legend. Several orders with one label are summed up by their mean value.
 * @param {Group} group
 * @param {number} [decimals]
 */
function describe({ label, look, moves }, decimals) {
  const values = moves.flatMap((move) => move.value ?? []);
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const orders = [...new Set(moves.map((move) => move.order))];
  const times = moves.length > 1 ? ` ×${moves.length}` : "";
  const row = make(
    "li",
    look.dashed ? "dashed" : "",
    make("span", "sign", look.sign),
    make("b", "", label),
    make("b", "", values.length ? figure(mean, decimals) : "", times),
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

/** A sign's middle, and half its width. @typedef {Point & {half: number}} Spot */

/**
 * Finds a spot for a sign that is on the board and near a path's end, clear of other signs and if it can be of paths.
 * @type {(end: Spot, signs: Spot[], points: Point[], board: {width: number, height: number}) => Spot}
 */
function clearSpot(end, signs, points, { width, height }) {
  const [directions, rings, { half }] = [12, 4, end];
  /** @type {(value: number, edge: number, size: number) => number} */
  const within = (value, edge, size) => Math.max(edge, Math.min(value, size - edge));
  const spots = Array.from({ length: directions * rings }, (_, i) => {
    const [angle, reach] = [((i - 1) * TURN) / directions, (1.6 + 2 * Math.floor(i / directions)) * SIGN_RADIUS];
    const [x, y] = [end.x + (reach + half) * Math.cos(angle), end.y + (reach + SIGN_RADIUS) * Math.sin(angle)];
    return { x: within(x, half, width), y: within(y, SIGN_RADIUS, height), half };
  });
  /** @type {(spot: Spot, other: Point, across: number) => boolean} */
  const covers = (spot, { x, y }, across) =>
    Math.abs(spot.x - x) < half + across && Math.abs(spot.y - y) < 2.1 * SIGN_RADIUS;
  const cost = (/** @type {Spot} */ spot) =>
    1000 * signs.filter((sign) => covers(spot, sign, sign.half + 2)).length +
    40 * Math.min(points.filter((point) => covers(spot, point, SIGN_RADIUS)).length, 3) +
    distance(spot, end);
  const costs = spots.map(cost);
  return spots[costs.indexOf(Math.min(...costs))];
}

/**
 * Leaves out each order that would be drawn just as an earlier one is.
 * @param {Move[]} moves
 */
const distinct = (moves) => [
  ...new Map(moves.map((move) => [JSON.stringify([move.path, move.target, move.value, move.faint]), move])).values(),
];

/** @typedef {{end: Point, look: Look, worth: string, faint?: boolean}} Sign */

/**
 * A look's sign in a disc, with any value beside it.
 * @type {(brush: Brush, spot: Spot, sign: Sign, radius: number) => void}
 */
function drawSign(brush, { x, y, half }, { look, worth }, radius) {
  const [style, left] = [{ stroke: look.colour, width: 1.5, round: radius }, x - half + radius];
  if (worth) box(brush, x - half, y - radius, 2 * half, 2 * radius, { ...style, fill: INK });
  disc(brush, left, y, radius, worth ? { fill: look.colour } : { fill: look.colour, stroke: INK, width: 2 });
  text(brush, look.sign, left, y, 1.3 * radius, INK);
  text(brush, worth, x + 0.8 * radius, y, 1.3 * radius, PAPER);
}

/**
 * Draws each sign beside its order's end, unless one that reads the same is there already.
 * @type {(brush: Brush, all: Sign[], taken: Point[], board: {width: number, height: number}, radius: number) => Spot[]}
 */
function drawSigns(brush, all, taken, board, radius) {
  /** @type {(a: Sign, b: Sign) => boolean} */
  const alike = (a, b) =>
    a.look === b.look && a.worth === b.worth && a.faint === b.faint && distance(a.end, b.end) < 3 * radius;
  const signs = all.filter((sign, i) => !all.slice(0, i).some((other) => alike(sign, other)));
  /** @type {Spot[]} */
  const spots = [];
  for (const { end, look, worth, faint } of signs) {
    const half = radius * (1 + (worth ? ((worth.length + 1) * DIGIT) / (2 * SIGN_RADIUS) : 0));
    const spot = clearSpot({ ...end, half }, spots, taken, board);
    spots.push(spot);
    brush.globalAlpha = faint ? FAINT : 1;
    line(brush, [end.x, end.y, spot.x, spot.y], { stroke: look.colour, width: 1.5 });
  }
  signs.forEach((sign, i) => {
    brush.globalAlpha = sign.faint ? FAINT : 1;
    drawSign(brush, spots[i], sign, radius);
  });
  return spots;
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
  /** @type {number | undefined} */
  #decimals;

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
    this.#decimals = orders?.decimals;
    part("moves").hidden = !orders;
    part("moves-title").textContent = orders?.title ?? "";
    part("moves-list").replaceChildren(...this.#groups.map((group) => describe(group, this.#decimals)));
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
    /** @type {Sign[]} */
    const signs = [];
    for (const [index, { look, moves }] of this.#groups.entries()) {
      // Each label's paths lie a little aside, so that two orders which go the same way both show.
      const aside = size * Math.min(LANE, (2 * LANE) / this.#groups.length) * (index - (this.#groups.length - 1) / 2);
      const shifted = (/** @type {Point} */ { x, y }) => ({ x: x + aside, y: y + aside });
      for (const { path = [], target, value, faint } of distinct(moves)) {
        const [pixels, aim] = [path.map(project).map(shifted), target && project(target)];
        brush.globalAlpha = faint ? FAINT : 1;
        drawMove(brush, pixels, aim, look, size * (look.dashed || moves.length > 1 ? 3.5 : 4.5));
        const [end, worth] = [pixels.at(-1) ?? aim, value === undefined ? "" : figure(value, this.#decimals)];
        if (end) signs.push({ end, look, worth, faint });
      }
    }
    placeLegend([...taken, ...drawSigns(brush, signs, taken, board, size * SIGN_RADIUS)], board);
  }
}
