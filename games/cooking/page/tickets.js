// The rail of tickets, which hangs beside the kitchen or above it.

/** @import { Brush, Scene } from "../../shell/types.js" */
/** @import { Board, Item, Ticket } from "./types.js" */
import { at, box, fade, INK, legible, lerp, PAPER, text } from "../../shell/paint.js";
import { drawItem } from "./food.js";

/** The room that one ticket takes, in tiles. */
export const TICKET = { width: 2.9, height: 1.45 };
const URGENT_SHARE = 0.3;

/** @type {Partial<Record<Item, Item[]>>} */
const PICTURED_INGREDIENTS = { dish_salad: ["veg"], dish_soup: ["veg", "meat"], dish_fries: ["veg"] };

/**
 * Draws the rail from the origin, along one axis.
 * @param {Brush} brush
 * @param {Scene<Board>} scene
 * @param {{beside: boolean, length: number}} rail
 */
export function drawTickets(brush, { board, next, mix }, { beside, length }) {
  const size = beside ? TICKET.height : TICKET.width;
  box(brush, 0, 0, beside ? TICKET.width : length, beside ? length : TICKET.height, { fill: "#11161f", round: 0.14 });
  if (!board.tickets?.length) {
    text(
      brush,
      board.tickets ? "No open tickets" : "Board out of sight",
      TICKET.width / 2,
      TICKET.height / 2,
      legible(brush, 0.32, 10),
      "#7f8ca1",
    );
    return;
  }
  const pitch = Math.min(size, (length - size) / Math.max(board.tickets.length - 1, 1));
  board.tickets.forEach((ticket, place) => {
    const nextPlace = next.tickets?.findIndex(({ id }) => id === ticket.id) ?? place;
    const along = pitch * (nextPlace < 0 ? place : lerp(place, nextPlace, mix));
    const pose = { x: beside ? 0 : along, y: beside ? along : 0, alpha: nextPlace < 0 ? 1 - mix : 1 };
    at(brush, pose, () => drawTicket(brush, ticket));
  });
}

/**
 * @param {Brush} brush
 * @param {Ticket} ticket
 */
function drawTicket(brush, { recipe, dish, ticks, share = 1 }) {
  const urgent = share < URGENT_SHARE;
  const colour = urgent ? "#d8392f" : "#1f9d61";
  box(brush, 0.1, 0.1, 2.7, 1.28, {
    fill: urgent ? "#ffe4dc" : "#fdf6e3",
    stroke: fade(INK, 0.5),
    width: 0.02,
    round: 0.08,
  });
  drawItem(brush, dish, { x: 0.66, y: 0.63, scale: 1 });
  text(brush, recipe.toUpperCase(), 1.65, 0.42, legible(brush, 0.3, 9), INK);
  const ingredients = PICTURED_INGREDIENTS[dish] ?? [];
  ingredients.forEach((item, i) =>
    drawItem(brush, item, { x: 1.65 + 0.4 * (i - (ingredients.length - 1) / 2), y: 0.83, scale: 0.45 }),
  );
  if (ticks === undefined) return; // A seat is not told how long a ticket has left.
  box(brush, 2.16, 0.3, 0.54, 0.6, { fill: urgent ? colour : "#2a3140", round: 0.1 });
  text(brush, String(ticks), 2.43, 0.6, 0.4, PAPER);
  box(brush, 0.22, 1.15, 2.46, 0.12, { fill: fade(INK, 0.15), round: 0.06 });
  box(brush, 0.22, 1.15, 2.46 * share, 0.12, { fill: colour, round: 0.06 });
}
