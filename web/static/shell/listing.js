// Lays out any JSON value as tables, so that a view can be read with no code of its game's.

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
  if (isObject(value)) return inline(Object.entries(value).map(([key, item]) => `${words(key)} ${inline(item)}`));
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
  if (texts.some((item) => item.length > 16)) return make("ul", "", ...texts.map((item) => make("li", "", item)));
  return make("div", "facts", ...texts.map((item) => make("span", "chip", item)));
}

/** @param {[string, unknown]} field */
function showField([key, value]) {
  const shown = show(value);
  const wide = shown instanceof Element && !shown.matches(".facts");
  return make("div", wide ? "field wide" : "field", make("dt", "", words(key)), make("dd", "", shown));
}

/** The panel that lists the board: a seat's view, or all that spectators are shown. */
export class Listing {
  #shown = "";

  /**
   * @param {unknown} board
   * @param {import("./types.js").Seat} [seat] whose view it is
   */
  show(board, seat) {
    write(part("listing-title"), seat ? `${seat.alias}'s view` : "The game");
    tint(part("listing"), seat?.colour ?? "");
    const showing = JSON.stringify(board);
    if (showing !== this.#shown) part("listing-body").replaceChildren(show(board));
    this.#shown = showing;
  }
}
