// The nine items, each drawn about the origin to fit one tile.

/** @import { Brush, Point } from "../../shell/types.js" */
/** @import { Item } from "./types.js" */
import { at, box, disc, ink, line, oval, scatter, TURN } from "../../shell/paint.js";

const LEAF = { fill: "#6cc24a", stroke: "#2c6e23", width: 0.03 };
const BEEF = { fill: "#d9534f", stroke: "#7d2320", width: 0.03 };
export const BROTH = "#e8762d";
export const CHIP = { fill: "#ffd452", stroke: "#b9831a", width: 0.02 };

/**
 * Repeats a stroke round a ring.
 * @param {Brush} brush
 * @param {number} count
 * @param {number} radius
 * @param {(i: number) => void} paint
 */
export function ring(brush, count, radius, paint) {
  for (let i = 0; i < count; i++) {
    const angle = (i * TURN) / count;
    at(brush, { x: radius * Math.cos(angle), y: radius * Math.sin(angle), angle: angle + scatter(i) }, () => paint(i));
  }
}

/** @param {Brush} brush */
function plate(brush) {
  disc(brush, 0, 0, 0.42, { fill: "#ffffff", stroke: "#6f7f96", width: 0.03 });
  disc(brush, 0, 0, 0.28, { fill: "#eaf0f8", stroke: "#b9c6d8", width: 0.025 });
}

/** @type {Record<Item, (brush: Brush) => void>} */
const ITEMS = {
  veg(brush) {
    ring(brush, 6, 0.2, () => disc(brush, 0, 0, 0.19, { ...LEAF, fill: "#4ea63a" }));
    disc(brush, 0, 0, 0.24, { ...LEAF, fill: "#9bdc6a" });
    line(brush, [0, 0.2, 0, -0.14], { stroke: "#e4f7c8", width: 0.035 });
    for (const y of [0.12, 0]) line(brush, [-0.12, y - 0.11, 0, y, 0.12, y - 0.11], { stroke: "#e4f7c8", width: 0.03 });
  },
  meat(brush) {
    line(brush, [0, 0, 0.28, 0.28], { stroke: "#8a7a66", width: 0.15 });
    for (const [x, y] of [
      [0.36, 0.25],
      [0.25, 0.36],
    ])
      disc(brush, x, y, 0.08, { fill: "#fff6e6", stroke: "#8a7a66", width: 0.025 });
    line(brush, [0, 0, 0.29, 0.29], { stroke: "#fff6e6", width: 0.1 });
    oval(brush, -0.1, -0.1, 0.34, 0.25, BEEF, TURN / 8);
    oval(brush, -0.13, -0.2, 0.14, 0.05, { fill: "#f29a8e" }, TURN / 8);
  },
  chopped_veg(brush) {
    ring(brush, 6, 0.22, (i) =>
      box(brush, -0.13, -0.06, 0.26, 0.12, { ...LEAF, fill: i % 2 ? "#9bdc6a" : LEAF.fill, round: 0.05 }),
    );
    box(brush, -0.08, -0.06, 0.16, 0.12, { ...LEAF, round: 0.05 });
  },
  chopped_meat(brush) {
    ring(brush, 4, 0.19, () => {
      box(brush, -0.11, -0.11, 0.22, 0.22, { ...BEEF, round: 0.04 });
      line(brush, [-0.05, -0.03, 0.05, -0.03], { stroke: "#f7c1b8", width: 0.03 });
    });
  },
  clean_plate: plate,
  dirty_plate(brush) {
    plate(brush);
    oval(brush, -0.05, 0.02, 0.2, 0.12, { fill: "#96693c" }, 0.6);
    ring(brush, 5, 0.27, (i) =>
      disc(brush, 0, 0, 0.03 + 0.04 * scatter(i, 5), { fill: i % 2 ? "#7a8a3a" : "#96693c" }),
    );
  },
  dish_salad(brush) {
    plate(brush);
    ring(brush, 7, 0.17, (i) => oval(brush, 0, 0, 0.15, 0.1, { ...LEAF, fill: i % 2 ? "#9bdc6a" : LEAF.fill }));
    ring(brush, 3, 0.12, () => disc(brush, 0, 0, 0.065, { fill: "#f0483e", stroke: "#8c1d17", width: 0.02 }));
  },
  dish_soup(brush) {
    for (const x of [-0.15, 0, 0.15])
      line(brush, [x, -0.22, x + 0.04, -0.29, x - 0.02, -0.36, x + 0.02, -0.43], { stroke: "#aab7c9", width: 0.04 });
    brush.beginPath();
    brush.ellipse(0, -0.03, 0.42, 0.4, 0, 0, TURN / 2);
    ink(brush, { fill: "#5b8fd6", stroke: "#27466f", width: 0.03 });
    oval(brush, 0, -0.03, 0.42, 0.16, { fill: "#ffffff", stroke: "#27466f", width: 0.03 });
    oval(brush, 0, -0.025, 0.35, 0.11, { fill: BROTH });
    for (const x of [-0.17, 0.02, 0.18])
      disc(brush, x, -0.03 + x / 8, 0.04, { fill: x < 0.1 ? LEAF.fill : BEEF.stroke });
  },
  dish_fries(brush) {
    for (const i of [-2, 2, -1, 1, 0]) {
      at(brush, { x: i * 0.085, y: 0.1, angle: i * 0.12 }, () =>
        box(brush, -0.05, -0.52 + 0.12 * scatter(i + 3), 0.1, 0.5, CHIP),
      );
    }
    line(brush, [-0.31, -0.08, 0, 0.02, 0.31, -0.08, 0.22, 0.4, -0.22, 0.4], {
      fill: "#e23b32",
      stroke: "#7d1712",
      width: 0.03,
    });
    disc(brush, 0, 0.2, 0.08, { fill: "#fff3d0" });
  },
};

/**
 * @param {Brush} brush
 * @param {Item} item
 * @param {Point & {scale?: number}} pose
 */
export function drawItem(brush, item, pose) {
  at(brush, pose, () => ITEMS[item](brush));
}
