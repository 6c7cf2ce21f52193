/** @import { Brush, Point, Painter, Scene, Seat } from "../../shell/types.js" */
/** @import { Board, Cog, Layout } from "./types.js" */
import {
  at,
  Backdrop,
  between,
  box,
  Camera,
  disc,
  fade,
  gear,
  INK,
  legible,
  line,
  oval,
  PAPER,
  text,
} from "../../shell/paint.js";
import { drawItem } from "./food.js";
import { drawWork, paintKitchen } from "./kitchen.js";
import { SYMBOLS } from "./symbols.js";
import { drawTickets, TICKET } from "./tickets.js";

/** In tiles: the space round the kitchen, and how far a cog leans toward what it uses. */
const MARGIN = 0.25;
const LEAN = 0.22;

/**
 * Puts the rail beside the kitchen or above it, whichever leaves the tiles larger.
 * @param {Layout} layout
 * @param {{width: number, height: number}} screen
 */
function arrange({ width, height }, screen) {
  const [beside, above] = [
    { x: TICKET.width + MARGIN, y: 0 },
    { x: 0, y: TICKET.height + MARGIN },
  ].map((extra) => ({
    rail: { x: -0.5 - extra.x, y: -0.5 - extra.y, beside: extra.x > 0, length: extra.x ? height : width },
    centre: { x: (width - 1 - extra.x) / 2, y: (height - 1 - extra.y) / 2 },
    span: { width: width + extra.x + 2 * MARGIN, height: height + extra.y + 2 * MARGIN },
  }));
  const scale = (/** @type {typeof beside} */ { span }) =>
    Math.min(screen.width / span.width, screen.height / span.height);
  return scale(beside) > scale(above) ? beside : above;
}

/**
 * @param {Layout} layout
 * @param {Seat[]} seats
 * @returns {Painter<Board>}
 */
export function createPainter(layout, seats) {
  const camera = new Camera();
  const kitchen = new Backdrop((brush) => paintKitchen(brush, layout));
  const heat = { label: "Heat map", key: "h", on: false };
  const stationAt = (/** @type {Point} */ tile) =>
    layout.stations.find(({ x, y }) => x === tile.x && y === tile.y)?.kind;
  return {
    aspect: (layout.width + 2 * MARGIN) / (layout.height + TICKET.height + 3 * MARGIN),
    toggles: [heat],
    symbols: SYMBOLS,
    locate: camera.place,
    project: camera.pixel,
    draw(brush, scene) {
      const { board, time } = scene;
      const { rail, centre, span } = arrange(layout, scene);
      camera.frame(scene, centre, span);
      camera.apply(brush);
      kitchen.draw(brush);
      at(brush, rail, () => drawTickets(brush, scene, rail));
      if (heat.on) drawHeatMap(brush, board);
      for (const work of board.work ?? []) drawWork(brush, work, stationAt(work), time);
      brush.beginPath();
      for (const { x, y } of board.unseen ?? []) brush.rect(x - 0.5, y - 0.5, 1, 1);
      brush.fillStyle = fade(INK, 0.8);
      brush.fill();

      /** @type {Point[]} */
      const anchors = [];
      for (const cog of board.cogs.map((cog) => ease(cog, scene)).sort((a, b) => a.y - b.y)) {
        if (cog.seat === scene.observer)
          disc(brush, cog.x, cog.y, 0.56, { fill: fade(PAPER, 0.18), stroke: PAPER, width: 0.05 });
        drawCook(brush, cog, seats[cog.seat]);
        anchors[cog.seat] = camera.pixel({ x: cog.x, y: cog.y - 0.75 });
      }
      for (const { x, y, text: words, good, age } of board.pops ?? []) {
        const pose = {
          x: Math.max(0.7, Math.min(x, layout.width - 1.7)),
          y: Math.max(y, 1.2) - 0.6 - 0.7 * age,
          alpha: 3 * (1 - age),
        };
        at(brush, pose, () => text(brush, words, 0, 0, 0.46, good ? "#7dffb9" : "#ff8d83", true));
      }
      return anchors;
    },
  };
}

/**
 * Slides a cog toward its next tile, or leans it toward what it is about to use.
 * @param {Cog} cog
 * @param {Scene<Board>} scene
 * @returns {Cog}
 */
function ease(cog, { next, mix }) {
  const later = next.cogs.find(({ seat }) => seat === cog.seat) ?? cog;
  const { x, y } = between(cog, later, mix);
  const lean = LEAN * Math.sin(Math.PI * mix);
  return { ...cog, x: x + lean * (later.reach?.x ?? 0), y: y + lean * (later.reach?.y ?? 0) };
}

/**
 * @param {Brush} brush
 * @param {Cog} cog
 * @param {Seat} seat
 */
function drawCook(brush, { x, y, item, blocked, reach }, seat) {
  const linen = { fill: PAPER, stroke: "#59657a", width: 0.025 };
  at(brush, { x, y }, () => {
    oval(brush, 0, 0.36, 0.34, 0.11, { fill: fade(INK, 0.4) });
    at(brush, { x: 0, y: 0.04 }, () => gear(brush, 0.4, x + y, { fill: seat.colour, stroke: INK, width: 0.035 }));
    for (const [puffX, puffY] of [
      [-0.17, -0.46],
      [0.17, -0.46],
      [0, -0.53],
    ])
      disc(brush, puffX, puffY, 0.14, linen);
    box(brush, -0.19, -0.44, 0.38, 0.2, { fill: PAPER });
    box(brush, -0.2, -0.33, 0.4, 0.11, { ...linen, round: 0.03 });
    text(brush, seat.badge, 0, 0.06, 0.44, INK);
    if (item) {
      disc(brush, 0.36, 0.2, 0.29, { fill: fade(INK, 0.85), stroke: seat.colour, width: 0.04 });
      drawItem(brush, item, { x: 0.36, y: 0.2, scale: 0.58 });
    }
    if (blocked && reach) {
      at(brush, { x: 0.5 * reach.x, y: 0.5 * reach.y }, () => {
        for (const side of [-0.09, 0.09]) line(brush, [-0.09, side, 0.09, -side], { stroke: "#ff7468", width: 0.07 });
      });
    }
  });
}

/**
 * Shows how often a cog has been blocked on each tile, as a number as well as a colour.
 * @param {Brush} brush
 * @param {Board} board
 */
function drawHeatMap(brush, { heat = [] }) {
  for (const { x, y, count, share } of heat) {
    box(brush, x - 0.47, y - 0.47, 0.94, 0.94, {
      fill: `hsl(${45 - 42 * share} 95% 56% / ${0.22 + 0.63 * share})`,
      round: 0.14,
    });
    text(brush, String(count), x, y, legible(brush, 0.3, 10), PAPER, true);
  }
}
