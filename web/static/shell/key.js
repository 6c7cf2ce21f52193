// The key to a board's symbols, each drawn by the game's own painter.

/** @import { Brush, BoardSymbol } from "./types.js" */
import { make, part } from "./dom.js";
import { at } from "./paint.js";

/** A symbol's picture is this many pixels square, about its origin. */
const SIZE = 48;

/** @param {BoardSymbol} symbol */
function showSymbol({ means, draw }) {
  const pixels = SIZE * devicePixelRatio;
  const canvas = Object.assign(make("canvas", ""), { width: pixels, height: pixels });
  const brush = /** @type {Brush} */ (canvas.getContext("2d"));
  at(brush, { x: pixels / 2, y: pixels / 2, scale: devicePixelRatio }, () => draw(brush));
  return make("li", "", canvas, means);
}

/**
 * @param {BoardSymbol[]} symbols
 * @param {string} scoring how the score is made
 */
export function openKey(symbols, scoring) {
  part("key-scoring").textContent = scoring;
  part("key-symbols").replaceChildren(...symbols.map(showSymbol));
  /** @type {HTMLDialogElement} */ (part("key")).showModal();
}
