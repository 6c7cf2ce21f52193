// The floor, the walls and the crates.

/** @import { Brush } from "../../shell/types.js" */
/** @import { Crate, Layout } from "./types.js" */
import { at, box, dial, disc, fade, INK, ink, legible, line, PAPER, scatter, text } from "../../shell/paint.js";

const SLAB = { width: 62, height: 41 };

/**
 * Paints the floor as full light would show it.
 * @param {Brush} brush
 * @param {Layout} layout
 */
export function paintFloor(brush, layout) {
  brush.beginPath();
  brush.rect(0, 0, layout.width, layout.height);
  brush.clip();
  ink(brush, { fill: "#6f6d6b" });
  for (let row = 0; row * SLAB.height < layout.height; row++) {
    for (let column = -1; column * SLAB.width < layout.width; column++) {
      const x = (column + (row % 2) / 2) * SLAB.width;
      const y = row * SLAB.height;
      box(brush, x + 1, y + 1, SLAB.width - 2, SLAB.height - 2, {
        fill: `hsl(35 5% ${54 + 8 * scatter(row, column)}%)`,
        round: 3,
      });
      if (scatter(column, row) < 0.12) {
        line(
          brush,
          [0, 1, 2, 3].flatMap((i) => [x + 12 + 11 * i, y + 8 + 24 * scatter(x + i, y)]),
          { stroke: "#77746f" },
        );
      }
    }
  }
  box(brush, ...layout.pen, { fill: fade("#3d4a6b", 0.35) });
  for (const opening of layout.openings) line(brush, opening, { stroke: fade(PAPER, 0.55), width: 3, dash: [5, 5] });
  Object.assign(brush, { shadowColor: fade(INK, 0.8), shadowBlur: 14 * brush.getTransform().a });
  traceWalls(brush, layout);
  ink(brush, { fill: INK });
}

/**
 * @param {Brush} brush
 * @param {Layout} layout
 * @param {number} [inset]
 */
export function traceWalls(brush, layout, inset = 0) {
  brush.beginPath();
  for (const [x, y, width, height] of layout.walls)
    brush.rect(x + inset, y + inset, width - 2 * inset, height - 2 * inset);
}

/**
 * @param {Brush} brush
 * @param {Layout} layout
 */
export function paintWalls(brush, layout) {
  traceWalls(brush, layout, -1.2);
  ink(brush, { fill: "#5d6f99" });
  traceWalls(brush, layout, 0);
  ink(brush, { fill: "#252f48" });
}

/**
 * @param {Brush} brush
 * @param {Layout} layout
 */
export function drawDoor(brush, { door: [x, y, width, height] }) {
  box(brush, x, y, width, height, { fill: "#ffb347" });
  line(brush, [x, y + height / 2, x + width, y + height / 2], { stroke: INK, width: height, dash: [8, 8] });
}

/**
 * A loose crate is bare wood, a locked one is strapped and padlocked, and a broken one is planks.
 * @param {Brush} brush
 * @param {Crate} crate
 * @param {number} size
 * @param {number} dark
 */
export function drawCrate(brush, crate, size, dark) {
  // The art is 48 across.
  at(brush, { ...crate, scale: size / 48 }, () => {
    if (crate.state === "broken") return drawPlanks(brush, crate);
    const locked = crate.state === "locked";
    box(brush, -24, -24, 48, 48, { fill: locked ? "#574230" : "#7a5733", stroke: "#1c130b", width: 1.5, round: 3 });
    for (const y of [-9, 0, 9]) line(brush, [-19, y, 19, y], { stroke: "#3d2a18" });
    if (locked) drawPadlock(brush);
    else drawBraces(brush, crate.id);
    box(brush, -24, -24, 48, 48, { fill: fade("#0d1424", 0.4 * dark), round: 3 });
    if (crate.work) dial(brush, 16, crate.work, locked ? "#ff7468" : "#5fdc9b", 4);
  });
}

/**
 * @param {Brush} brush
 * @param {string} id
 */
function drawBraces(brush, id) {
  line(brush, [-18, 18, 18, -18], { stroke: "#966c3f", width: 6 });
  box(brush, -20, -20, 40, 40, { stroke: "#a87a47", width: 5 });
  text(brush, id, 0, 0, legible(brush, 15, 10), "#f3dfbd", true);
}

/** @param {Brush} brush */
function drawPadlock(brush) {
  line(brush, [-19, -19, 19, 19], { stroke: "#8493ab", width: 6 });
  line(brush, [-19, 19, 19, -19], { stroke: "#8493ab", width: 6 });
  box(brush, -21, -21, 42, 42, { stroke: "#b3c0d6", width: 4, round: 2 });
  disc(brush, 0, 0, 14, { fill: "#1a2130" });
  box(brush, -4.5, -9, 9, 13, { stroke: PAPER, width: 2.2, round: 4.5 });
  box(brush, -7.5, -2, 15, 11, { fill: PAPER, round: 2 });
  disc(brush, 0, 3.2, 1.8, { fill: INK });
}

/**
 * @param {Brush} brush
 * @param {Crate} crate
 */
function drawPlanks(brush, { x, y }) {
  for (let i = 0; i < 7; i++) {
    const pose = { x: 36 * scatter(x, i) - 18, y: 36 * scatter(y, i) - 18, angle: 3 * scatter(i, x + y) };
    at(brush, pose, () => box(brush, -11, -2.5, 14 + 10 * scatter(i), 5, { fill: "#6b4c2c", stroke: "#1c130b" }));
  }
}
