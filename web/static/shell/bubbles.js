/** @import { Anchor, Card, Seat } from "./types.js" */
import { flag, make, part, tint } from "./dom.js";

const MARGIN = 3;

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** @type {(value: number, room: number) => number} */
const within = (value, room) => Math.max(MARGIN, Math.min(value, room - MARGIN));

/** Speech, as page text over the board, so that every script wraps and shapes properly. */
export class Bubbles {
  #bubbles;

  /** @param {Seat[]} seats */
  constructor(seats) {
    this.#bubbles = seats.map((seat) => tint(make("div", "bubble"), seat.colour));
    part("bubbles").append(...this.#bubbles);
  }

  /**
   * Puts each remark beside its speaker, inside the board and clear of the others.
   * @param {Card[]} cards
   * @param {(Anchor | undefined)[]} anchors
   * @param {{width: number, height: number}} board
   */
  show(cards, anchors, board) {
    this.#bubbles.forEach((bubble, seat) => flag(bubble, anchors[seat] && cards[seat].say));
    /** @type {Box[]} */
    const placed = [];
    this.#bubbles.forEach((bubble, seat) => {
      const anchor = anchors[seat];
      if (!anchor || bubble.hidden) return;
      const { offsetWidth: width, offsetHeight: height } = bubble;
      const x = within(anchor.x - width / 2, board.width - width);
      const rows = [
        anchor.below ? anchor.y : anchor.y - height,
        ...placed.flatMap((box) => [box.y - height - MARGIN, box.y + box.height + MARGIN]),
      ];
      const choices = rows.map((y) => ({ x, y: within(y, board.height - height), width, height }));
      choices.sort((a, b) => Math.abs(a.y - rows[0]) - Math.abs(b.y - rows[0]));
      const box = choices.find((choice) => !placed.some((other) => overlap(choice, other))) ?? choices[0];
      placed.push(box);
      bubble.style.translate = `${Math.round(box.x)}px ${Math.round(box.y)}px`;
    });
  }
}
