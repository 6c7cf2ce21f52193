// The key to the board.

/** @import { BoardSymbol, Brush } from "../../shell/types.js" */
/** @import { Item, Work } from "./types.js" */
import { at } from "../../shell/paint.js";
import { drawItem } from "./food.js";
import { drawWork } from "./kitchen.js";

const TILE = { x: 0, y: 0, scale: 36 };

/** @type {(item: Item) => (brush: Brush) => void} */
const item = (item) => (brush) => drawItem(brush, item, TILE);

/** @type {(state: Work["state"]) => (brush: Brush) => void} */
const pot = (state) => (brush) =>
  at(brush, { ...TILE, x: 6, y: 5 }, () => drawWork(brush, { x: 0, y: 0, state, share: 0.6, ticks: 6 }, "pot", 0));

/** @type {BoardSymbol[]} */
export const SYMBOLS = [
  { means: "Veg.", draw: item("veg") },
  { means: "Chopped veg.", draw: item("chopped_veg") },
  { means: "Meat.", draw: item("meat") },
  { means: "Chopped meat.", draw: item("chopped_meat") },
  { means: "A clean plate.", draw: item("clean_plate") },
  { means: "A dirty plate, for the sink.", draw: item("dirty_plate") },
  { means: "Salad: chopped veg, on a plate.", draw: item("dish_salad") },
  { means: "Soup: chopped veg and meat, from the pot.", draw: item("dish_soup") },
  { means: "Fries: chopped veg, from the fryer.", draw: item("dish_fries") },
  { means: "Ticks of chopping or washing to go.", draw: pot("working") },
  { means: "Ticks until it is cooked.", draw: pot("cooking") },
  { means: "Ready, and the ticks until it burns.", draw: pot("ready") },
];
