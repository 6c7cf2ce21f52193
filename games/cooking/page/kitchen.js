// The room and its stations. A tile is one unit, with its centre on whole numbers.

/** @import { Brush } from "../../shell/types.js" */
/** @import { Layout, StationKind, Work } from "./types.js" */
import { at, box, dial, disc, fade, glow, INK, legible, line, PAPER, scatter, text } from "../../shell/paint.js";
import { BROTH, CHIP, drawItem, ring } from "./food.js";

const STEEL = { fill: "#b7c2d1", stroke: "#4a5568", width: 0.03 };
const CHARRED = "#1d1a19";
const LIP = 0.13;

/** @type {Record<StationKind, string>} */
const NAMES = {
  veg: "VEG",
  meat: "MEAT",
  plate: "PLATES",
  chop: "CHOP",
  pot: "POT",
  fryer: "FRYER",
  pass: "SERVE",
  sink: "SINK",
  board: "ORDERS",
};

/** @type {(brush: Brush, fill: string) => void} */
const base = (brush, fill) =>
  box(brush, -0.46, -0.46, 0.92, 0.86, { fill, stroke: fade(INK, 0.6), width: 0.03, round: 0.08 });

/** @type {Record<StationKind, (brush: Brush) => void>} */
const STATIONS = {
  veg(brush) {
    base(brush, "#6e4a26");
    for (const [x, y] of [
      [-0.19, -0.18],
      [0.19, -0.16],
      [0, 0.07],
    ])
      drawItem(brush, "veg", { x, y, scale: 0.62 });
  },
  meat(brush) {
    base(brush, "#d7ecf7");
    for (const [x, y] of [
      [0.13, -0.16],
      [-0.1, 0.02],
    ])
      drawItem(brush, "meat", { x, y, scale: 0.68 });
  },
  plate(brush) {
    base(brush, "#51617d");
    for (const y of [0.03, -0.04, -0.11]) drawItem(brush, "clean_plate", { x: 0, y, scale: 0.76 });
  },
  chop(brush) {
    base(brush, "#51617d");
    box(brush, -0.39, -0.38, 0.78, 0.66, { fill: "#f3d7a4", stroke: "#a9793c", width: 0.03, round: 0.08 });
    at(brush, { x: 0.17, y: -0.06, angle: 0.35 }, () => {
      line(brush, [0.05, 0.08, 0.05, -0.32, -0.06, -0.2, -0.1, 0.08], { ...STEEL, fill: "#eef3f9" });
      box(brush, -0.03, 0.08, 0.08, 0.22, { fill: "#2a2220", round: 0.03 });
    });
  },
  pot(brush) {
    base(brush, "#272c37");
    box(brush, -0.44, -0.12, 0.88, 0.14, { ...STEEL, round: 0.06 });
    disc(brush, 0, -0.05, 0.34, STEEL);
    disc(brush, 0, -0.05, 0.27, { fill: "#59657a" });
  },
  fryer(brush) {
    base(brush, STEEL.fill);
    box(brush, -0.33, -0.35, 0.66, 0.54, { fill: "#b9801c", stroke: "#3b4354", width: 0.05, round: 0.05 });
    for (const i of [-2, -1, 0, 1, 2]) {
      line(brush, [i * 0.11, -0.33, i * 0.11, 0.17], { stroke: fade(INK, 0.4), width: 0.015 });
      line(brush, [-0.31, i * 0.09 - 0.08, 0.31, i * 0.09 - 0.08], { stroke: fade(INK, 0.4), width: 0.015 });
    }
    line(brush, [0.3, -0.08, 0.48, -0.08], { stroke: "#d8392f", width: 0.1 });
  },
  pass(brush) {
    base(brush, "#b8322b");
    disc(brush, 0, -0.29, 0.05, STEEL);
    box(brush, -0.3, -0.27, 0.6, 0.34, { ...STEEL, fill: "#eef3f9", round: [0.3, 0.3, 0, 0] });
    box(brush, -0.38, 0.07, 0.76, 0.08, { ...STEEL, round: 0.04 });
  },
  sink(brush) {
    base(brush, STEEL.fill);
    box(brush, -0.35, -0.28, 0.7, 0.52, { fill: "#58b4ec", stroke: "#4a5568", width: 0.04, round: 0.12 });
    for (const x of [-0.16, 0.16]) disc(brush, x, -0.38, 0.05, { fill: x < 0 ? "#d8392f" : "#2f6fd8" });
    line(brush, [0, -0.4, 0, -0.13], { stroke: "#eef3f9", width: 0.08 });
    for (const [x, y] of [
      [-0.2, 0.08],
      [-0.11, 0.13],
      [0.2, 0],
    ])
      disc(brush, x, y, 0.055, { fill: fade(PAPER, 0.8) });
  },
  board(brush) {
    base(brush, "#24463a");
    for (const x of [-0.36, -0.1, 0.16]) {
      box(brush, x, -0.33, 0.21, 0.44, { fill: "#fdf6e3" });
      for (const y of [-0.2, -0.1, 0]) line(brush, [x + 0.05, y, x + 0.16, y], { stroke: "#8a8577", width: 0.025 });
    }
  },
};

/**
 * @param {Brush} brush
 * @param {Layout} layout
 */
export function paintKitchen(brush, { width, height, counters, stations }) {
  const solid = new Set(counters.map(({ x, y }) => `${x},${y}`));
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) box(brush, x - 0.5, y - 0.5, 1, 1, { fill: (x + y) % 2 ? "#33465c" : "#3b5068" });
  }
  for (const { x, y } of counters) {
    const exposed = !solid.has(`${x},${y + 1}`);
    if (exposed && y < height - 1) box(brush, x - 0.5, y + 0.5, 1, 0.14, { fill: fade(INK, 0.28) });
    box(brush, x - 0.5, y - 0.5, 1, 1, { fill: "#7b5636", stroke: "#7b5636", width: 0.02 });
    const top = `hsl(33 44% ${59 + 3 * scatter(x, y)}%)`;
    box(brush, x - 0.488, y - 0.488, 0.976, exposed ? 0.976 - LIP : 0.976, { fill: top, round: 0.04 });
    for (const grain of [-0.25, 0.02, 0.24]) {
      const from = x - 0.4 + 0.3 * scatter(x + grain, y);
      line(brush, [from, y + grain, from + 0.45, y + grain], { stroke: "#7b563622", width: 0.02 });
    }
  }
  for (const station of stations) {
    at(brush, station, () => {
      STATIONS[station.kind](brush);
      const size = legible(brush, 0.19, 9);
      const width = Math.max(0.84, 0.6 * size * NAMES[station.kind].length);
      box(brush, -width / 2, 0.49 - 1.2 * size, width, 1.2 * size, { fill: fade(INK, 0.9), round: 0.06 });
      text(brush, NAMES[station.kind], 0, 0.49 - 0.6 * size, size, PAPER);
    });
  }
}

/**
 * Draws what a counter or a station holds, and its timer.
 * @param {Brush} brush
 * @param {Work} work
 * @param {StationKind | undefined} kind
 * @param {number} time
 */
export function drawWork(brush, work, kind, time) {
  const { item, state, share = 0 } = work;
  at(brush, { x: work.x, y: work.y - 0.06 }, () => {
    if (item) drawItem(brush, item, { x: 0, y: 0, scale: kind ? 0.62 : 0.82 });
    if (state === "working") drawTimer(brush, share, "#7cc4ff", String(work.ticks));
    else if (state) drawHeat(brush, work, kind === "pot", time);
  });
}

/**
 * @param {Brush} brush
 * @param {Work} work
 * @param {boolean} pot
 * @param {number} time
 */
function drawHeat(brush, { state, share = 0, ticks }, pot, time) {
  const burned = state === "burned";
  if (state === "ready") glow(brush, 0, 0, 0.9, "#5fdc9b", 0.5 + 0.15 * Math.sin(2 * time));
  if (pot) disc(brush, 0, 0.01, 0.27, { fill: burned ? CHARRED : BROTH });
  else ring(brush, 7, 0.13, () => box(brush, -0.12, -0.035, 0.24, 0.07, burned ? { fill: CHARRED } : CHIP));
  for (let i = 0; i < 4; i++) {
    const age = (time / 5 + i / 4) % 1;
    const puff = fade(burned ? "#14161b" : PAPER, (burned ? 0.85 : 0.55) * (1 - age));
    disc(brush, 0.4 * scatter(i, 7) - 0.2, -0.45 * age, 0.05 + (burned ? 0.2 : 0.08) * age, { fill: puff });
  }
  if (burned) text(brush, "BURNT", 0, 0, 0.3, "#ff7468", true);
  else drawTimer(brush, share, state === "cooking" ? "#ffc857" : share < 0.4 ? "#ff7468" : "#5fdc9b", String(ticks));
  if (state === "ready") text(brush, "READY", 0, 0.12, 0.26, PAPER, true);
}

/** @type {(brush: Brush, share: number, colour: string, label: string) => void} */
function drawTimer(brush, share, colour, label) {
  at(brush, { x: -0.38, y: -0.3, scale: legible(brush, 0.25, 10) / 0.25 }, () => {
    disc(brush, 0, 0, 0.24, { fill: INK });
    dial(brush, 0.2, share, colour, 0.07);
    text(brush, label, 0, 0, 0.25, PAPER);
  });
}
