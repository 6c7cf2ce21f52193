// The key to the board.

/** @import { BoardSymbol, Brush, Seat } from "../../shell/types.js" */
/** @import { Carrier } from "./types.js" */
import { at, PAPER } from "../../shell/paint.js";
import { drawArrow, drawCarrier, drawCouch, drawKnock } from "./couch.js";
import { drawDoor } from "./warehouse.js";

const ORIGIN = { x: 0, y: 0 };

/**
 * Draws at some pixels to a metre, from some pixels left of the middle.
 * @type {(scale: number, paint: (brush: Brush) => void, left?: number) => (brush: Brush) => void}
 */
const scaled =
  (scale, paint, left = 0) =>
  (brush) =>
    at(brush, { x: -left, y: 0, scale }, () => paint(brush));

/** @type {(seats: Seat[]) => BoardSymbol[]} */
export function listSymbols([seat]) {
  const carrier = (/** @type {Partial<Carrier>} */ details) =>
    scaled(38, (brush) => drawCarrier(brush, { offset: 0, ...details }, ORIGIN, seat, 0.3));
  /** @type {(colour: string, dashed: boolean) => (brush: Brush) => void} */
  const arrow = (colour, dashed) => scaled(38, (brush) => drawArrow(brush, { x: 0.25, y: 0 }, colour, dashed), 19);
  /** @type {(state: "next" | "cleared") => (brush: Brush) => void} */
  const door = (state) => scaled(32, (brush) => drawDoor(brush, { ...ORIGIN, width: 1.2, through: 0 }, state), -12);
  return [
    { means: "A carrier's force.", draw: arrow(seat.colour, false) },
    { means: "The strain that it feels, red past its grip limit.", draw: arrow(PAPER, true) },
    { means: "A carrier bracing: more grip, less force.", draw: carrier({ braced: true }) },
    { means: "A grip slipping. The couch drops when the dial fills.", draw: carrier({ slip: 0.6 }) },
    { means: "The next doorway, with its width beside it.", draw: door("next") },
    { means: "A doorway that has been passed.", draw: door("cleared") },
    {
      means: "Sparks at a knock or a scrape. Red dots mark earlier ones.",
      draw: scaled(40, (brush) => drawKnock(brush, { ...ORIGIN, kind: "scrape", points: 0, age: 0.25 })),
    },
    {
      means: "Tears show the couch's damage.",
      draw: scaled(20, (brush) => drawCouch(brush, { length: 2.2, width: 0.9 }, 0.6)),
    },
  ];
}
