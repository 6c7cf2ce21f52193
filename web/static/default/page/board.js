// The board of a game that has none of its own: the seats round a table, each with its score and latest order.

/** @import { Brush, Card, Painter, Point, Seat } from "../../shell/types.js" */
import { at, box, disc, fade, gear, glow, INK, oval, PAPER, text, TURN } from "../../shell/paint.js";

/** In pixels: the largest radius of a seat, and the smallest text that is worth drawing. */
const MAX_RADIUS = 36;
const MIN_TEXT = 10;
/** How far an order lies from the middle of the table, as a share of the way to its seat. */
const ORDER_REACH = 0.52;
/** With more seats than this, only the seats' own cards have room for their orders. */
const MAX_ORDERS = 8;
/** More speakers than this would hide the table, so then their words are only in the feed. */
const MAX_SPEAKERS = 3;

/**
 * @param {unknown} _layout
 * @param {Seat[]} seats
 * @returns {Painter<unknown>}
 */
export function createPainter(_layout, seats) {
  return {
    aspect: seats.length > MAX_ORDERS ? 1 : 4 / 3,
    draw(brush, { width, height, cards, observer, time }) {
      const radius = Math.min(MAX_RADIUS, Math.min(width, height) / Math.max(12, 1.25 * seats.length));
      const table = { x: width / 2, y: height / 2, across: width / 2 - 1.9 * radius, down: height / 2 - 2.3 * radius };
      table.across = Math.min(table.across, 1.7 * table.down);
      table.down = Math.min(table.down, 1.2 * table.across);
      drawTable(brush, table, radius);
      const bubbles = cards.filter((card) => card.say).length <= MAX_SPEAKERS;
      // An order may be as wide as the gap between two neighbours' orders.
      const room = table.across * Math.min(0.62, ORDER_REACH * 1.9 * Math.sin(TURN / 2 / Math.max(seats.length, 2)));
      return seats.map((seat, i) => {
        // The observer's own seat is nearest, and play goes clockwise.
        const angle = TURN / 4 + (TURN * (i - Math.max(observer, 0))) / seats.length;
        /** @type {(reach: number) => Point} */
        const toward = (reach) => ({
          x: table.x + reach * table.across * Math.cos(angle),
          y: table.y + reach * table.down * Math.sin(angle),
        });
        const [place, far] = [toward(1), Math.sin(angle) < -0.01];
        if (seats.length <= MAX_ORDERS && !(bubbles && cards[i].say)) {
          at(brush, toward(ORDER_REACH), () => drawOrder(brush, seat, cards[i], room, radius));
        }
        at(brush, { ...place, alpha: cards[i].out ? 0.4 : 1 }, () => {
          drawSeat(brush, seat, cards[i], { radius, far, spin: cards[i].acting ? time : 0 });
        });
        return bubbles ? { x: place.x, y: place.y + (far ? 1.1 : -1.1) * radius, below: far } : undefined;
      });
    },
  };
}

/** @typedef {Point & {across: number, down: number}} Table */

/** @type {(brush: Brush, table: Table, rim: number) => void} */
function drawTable(brush, { x, y, across, down }, rim) {
  const cloth = brush.createRadialGradient(x, y - down / 4, 0, x, y, Math.max(across, down, 1));
  cloth.addColorStop(0, "#24485a");
  cloth.addColorStop(1, "#122431");
  glow(brush, x, y, 1.5 * Math.max(across, down, 1), "#24485a", 0.35);
  oval(brush, x, y + 0.3 * rim, across + 0.2 * rim, down + 0.2 * rim, { fill: fade(INK, 0.7) });
  oval(brush, x, y, across, down, { fill: cloth, stroke: "#39465c", width: 0.4 * rim });
  oval(brush, x, y, across - 0.6 * rim, down - 0.6 * rim, { stroke: fade(PAPER, 0.1), dash: [2, 6] });
  at(brush, { x, y }, () => gear(brush, 0.25 * Math.min(across, down), 0, { fill: fade(PAPER, 0.05) }));
}

/** @type {(brush: Brush, seat: Seat, card: Card, pose: {radius: number, far: boolean, spin: number}) => void} */
function drawSeat(brush, { alias, badge, colour }, { acting, score }, { radius, far, spin }) {
  if (acting) {
    glow(brush, 0, 0, 2.2 * radius, colour, 0.5);
    disc(brush, 0, 0, 1.16 * radius, { stroke: PAPER, width: radius / 12 });
  }
  gear(brush, radius, (spin * TURN) / 8, { fill: colour, stroke: INK, width: radius / 12 });
  text(brush, badge, 0, 0, 0.85 * radius, INK);
  const size = Math.max(0.46 * radius, MIN_TEXT);
  const label = [radius > 1.6 * MIN_TEXT && alias, score].filter(Boolean).join(" · ");
  if (label) text(brush, label, 0, (far ? -1 : 1) * (1.25 * radius + 0.7 * size), size, PAPER, true);
}

/** @type {(brush: Brush, seat: Seat, card: Card, room: number, radius: number) => void} */
function drawOrder(brush, { colour }, { order }, room, radius) {
  if (!order) return;
  const size = Math.max(0.38 * radius, MIN_TEXT);
  const pitch = 0.48 * size; // about the width of a letter
  const [letters, most] = [[...order], Math.max(Math.floor((room - size) / pitch), 2)];
  const shown = letters.length > most ? [...letters.slice(0, most - 1), "…"] : letters;
  const width = shown.length * pitch + size;
  box(brush, -width / 2, -size, width, 2 * size, { fill: fade(INK, 0.75), stroke: colour, width: 1.5, round: 5 });
  text(brush, shown.join(""), 0, 0, size, PAPER);
}
