// The floor, the racks, the walls and the doorways.

/** @import { Brush } from "../../shell/types.js" */
/** @import { Door, Rect, Layout, Wall } from "./types.js" */
import { at, box, fade, INK, legible, line, PAPER, scatter, text } from "../../shell/paint.js";

const SAFETY_YELLOW = "#f5c542";
export const CLEARED = "#5fdc9b";
const SLAB = 2.4;
const EDGE = 0.05;
const CARTONS = ["#54473a", "#4a3f33", "#5e503e", "#374358", "#504334"];

/** @type {(a: Rect, b: Rect) => boolean} */
export const meets = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/**
 * @param {Brush} brush
 * @param {Layout} layout
 * @param {Rect} view
 */
export function drawFloor(brush, layout, view) {
  brush.fillStyle = "#39404b";
  brush.fillRect(0, 0, layout.width, layout.height);
  for (let x = SLAB / 4; x < layout.width - SLAB; x += SLAB) {
    for (let y = SLAB / 4; y < layout.height - SLAB; y += SLAB) {
      if (!meets(view, { x, y, width: SLAB, height: SLAB })) continue;
      brush.fillStyle = `hsl(216 11% ${32 + 2.5 * scatter(x, y)}%)`;
      brush.fillRect(x + 0.015, y + 0.015, SLAB - 0.03, SLAB - 0.03);
    }
  }
}

/**
 * @param {Brush} brush
 * @param {Rect} goal
 */
export function drawGoal(brush, { x, y, width, height }) {
  box(brush, x, y, width, height, { fill: fade(CLEARED, 0.2) });
  box(brush, x + 0.3, y + 0.3, width - 0.6, height - 0.6, {
    stroke: fade(CLEARED, 0.85),
    width: 0.14,
    dash: [0.5, 0.3],
  });
  text(brush, "DELIVER", x + width / 2, y + height / 2 - 0.5, 0.9, fade(CLEARED, 0.75));
  text(brush, "HERE", x + width / 2, y + height / 2 + 0.5, 0.9, fade(CLEARED, 0.75));
}

/**
 * @param {Brush} brush
 * @param {Wall[]} walls
 */
export function drawWalls(brush, walls) {
  brush.fillStyle = fade(INK, 0.3);
  for (const { x, y, width, height } of walls) brush.fillRect(x + 0.08, y + 0.14, width, height);
  brush.fillStyle = "#8e9bb0";
  for (const { x, y, width, height } of walls) brush.fillRect(x - EDGE, y - EDGE, width + 2 * EDGE, height + 2 * EDGE);
  brush.fillStyle = "#11151d";
  // Neighbours overlap a little, or their shared edge would show.
  for (const { x, y, width, height } of walls) brush.fillRect(x - 0.01, y - 0.01, width + 0.02, height + 0.02);
  for (const wall of walls) {
    const { x, y, width, height } = wall;
    if (wall.kind === "block") drawRacks(brush, wall);
    else if (wall.kind === "pillar") drawPillar(brush, wall);
    else if (wall.kind === "partition")
      box(brush, x - 0.02, y - 0.02, width + 0.04, height + 0.04, { fill: "#c3ccda" });
  }
}

/**
 * A cell that is off the route is two rows of shelves.
 * @param {Brush} brush
 * @param {Rect} cell
 */
function drawRacks(brush, cell) {
  const bays = 4;
  const bay = (cell.width - 0.6) / bays;
  for (const top of [cell.y + 0.3, cell.y + cell.height - 0.3 - 1.8]) {
    box(brush, cell.x + 0.25, top, cell.width - 0.5, 1.8, { fill: "#1d2430", stroke: "#283a59", width: 0.07 });
    for (let i = 0; i < 2 * bays; i++) {
      const x = cell.x + 0.3 + (i % bays) * bay;
      const y = top + 0.05 + Math.floor(i / bays) * 0.86;
      const luck = scatter(x, y);
      if (luck < 0.18) continue;
      const width = bay * (0.62 + 0.3 * scatter(y, x));
      brush.fillStyle = CARTONS[Math.floor(luck * 97) % CARTONS.length];
      brush.fillRect(x + (bay - width) / 2, y + 0.06, width, 0.72);
      brush.fillStyle = fade(PAPER, 0.1);
      brush.fillRect(x + bay / 2 - 0.05, y + 0.06, 0.1, 0.72);
    }
  }
}

/**
 * @param {Brush} brush
 * @param {Rect} pillar
 */
function drawPillar(brush, { x, y, width, height }) {
  box(brush, x + 0.06, y + 0.06, width - 0.12, height - 0.12, { fill: "#c3ccda", stroke: SAFETY_YELLOW, width: 0.12 });
  box(brush, x + 0.06, y + 0.06, width - 0.12, height - 0.12, { stroke: INK, width: 0.12, dash: [0.17, 0.17] });
}

/**
 * A doorway's threshold, with its width. The next one to clear is the bright one.
 * @param {Brush} brush
 * @param {Door} door
 * @param {"cleared" | "next" | "later"} state
 */
export function drawDoor(brush, door, state) {
  const colour = state === "cleared" ? CLEARED : SAFETY_YELLOW;
  const half = door.width / 2;
  at(brush, { x: door.x, y: door.y, angle: door.through, alpha: state === "next" ? 1 : 0.55 }, () => {
    box(brush, -0.15, -half, 0.3, door.width, { fill: fade(colour, 0.25) });
    line(brush, [0, -half, 0, half], { stroke: colour, width: 0.1, dash: state === "cleared" ? [] : [0.15, 0.1] });
    if (state === "next")
      for (const x of [-0.95, -0.6]) line(brush, [x, -0.25, x + 0.22, 0, x, 0.25], { stroke: colour, width: 0.09 });
  });
  const label = { x: door.x + 0.8 * Math.cos(door.through), y: door.y + 0.55 * Math.sin(door.through) };
  text(
    brush,
    state === "cleared" ? "✓" : `${door.width.toFixed(2)} m`,
    label.x,
    label.y,
    legible(brush, 0.36, 12),
    fade(colour, state === "next" ? 1 : 0.6),
  );
}
