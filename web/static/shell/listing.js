// Lays out any JSON value as tables, so that a view can be read with no code of its game's.

/** @import { Header, Seat } from "./types.js" */
import { make, part, tint, write } from "./dom.js";

/** @typedef {Record<string, unknown>} Fields */

/** @type {(value: unknown) => value is Fields} */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Turns a key such as "last_bid" or "lastBid" into words. */
export const words = (/** @type {string} */ key) =>
  key.replace(/([a-z])([A-Z])(?=[a-z])/g, (_, end, start) => `${end} ${start.toLowerCase()}`).replaceAll("_", " ");

/** @type {(value: unknown) => boolean} */
const isPlain = (value) => typeof value !== "object" || value === null;

/**
 * Writes a value on one line.
 * @type {(value: unknown) => string}
 */
export function inline(value) {
  if (Array.isArray(value)) {
    return value.map((item) => (isPlain(item) ? inline(item) : `(${inline(item)})`)).join(", ") || "–";
  }
  if (isObject(value)) {
    return inline(Object.entries(value).map(([key, item]) => words(key) + (item === true ? "" : ` ${inline(item)}`)));
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return String(Number(value.toFixed(3)));
  return String(value ?? "") || "–";
}

/** @type {(rows: (Node | string)[][], heads?: string[]) => HTMLElement} */
function grid(rows, heads) {
  const head = heads ? [make("tr", "", ...heads.map((key) => make("th", "", words(key))))] : [];
  const body = rows.map((row) => make("tr", "", ...row.map((cell) => make("td", "", cell))));
  return make("div", "grid", make("table", "", ...head, ...body));
}

/** @type {(value: unknown) => Node | string} */
function show(value) {
  if (isObject(value)) return make("dl", "", ...Object.entries(value).map(showField));
  if (!Array.isArray(value) || !value.length) return inline(value);
  if (value.every(isObject)) {
    const keys = [...new Set(value.flatMap(Object.keys))];
    const rows = value.map((row) => keys.map((key) => inline(row[key])));
    return grid(rows, keys);
  }
  if (value.every(Array.isArray)) return grid(value.map((row) => row.map(inline)));
  const texts = value.map(inline);
  const isMap = texts.length > 1 && texts.every((row) => row.length > 5 && row.length === texts[0].length);
  if (isMap) return make("pre", "", texts.join("\n"));
  if (texts.some((item) => item.length > 16)) return make("ul", "", ...texts.map((item) => make("li", "", item)));
  return make("div", "facts", ...texts.map((item) => make("span", "chip", item)));
}

/** @param {[string, unknown]} field */
function showField([key, value]) {
  const shown = show(value);
  const wide = shown instanceof Element && !shown.matches(".facts");
  return make("div", wide ? "field wide" : "field", make("dt", "", words(key)), make("dd", "", shown));
}

/**
 * Gathers a board's lists that have an entry for each seat into one table, with a row for each.
 * @type {(board: unknown, header: Header) => unknown}
 */
function gatherSeats(board, { seats, bySeat = [] }) {
  if (!isObject(board)) return board;
  const fields = Object.entries(board);
  /** @type {(field: [string, unknown]) => field is [string, unknown[]]} */
  const isColumn = (field) => bySeat.includes(field[0]) && Array.isArray(field[1]) && field[1].length === seats.length;
  const columns = fields.filter(isColumn);
  if (!columns.length) return board;
  const rows = seats.map(({ alias }, seat) => {
    const cells = columns.flatMap(([key, list]) => {
      const cell = list[seat];
      return isObject(cell) && columns.length === 1 ? Object.entries(cell) : [[key, cell]];
    });
    return Object.fromEntries([["", alias], ...cells]);
  });
  return { "by seat": rows, ...Object.fromEntries(fields.filter((field) => !isColumn(field))) };
}

/** The panel that lists the board: a seat's view, or all that spectators are shown. */
export class Listing {
  #shown = "";

  /**
   * @param {unknown} board
   * @param {Header} header
   * @param {Seat} [seat] whose view it is
   */
  show(board, header, seat) {
    write(part("listing-title"), seat ? `${seat.alias}'s view` : "The game");
    tint(part("listing"), seat?.colour ?? "");
    const showing = JSON.stringify(board);
    if (showing !== this.#shown) part("listing-body").replaceChildren(show(gatherSeats(board, header)));
    this.#shown = showing;
  }
}
