// The players, and the signs of what they sense.

/** @import { Brush, Point, Seat } from "../../shell/types.js" */
/** @import { Cog, Find, Glint, Sound } from "./types.js" */
import {
  at,
  box,
  dial,
  disc,
  fade,
  gear,
  glow,
  INK,
  ink,
  legible,
  line,
  oval,
  PAPER,
  text,
  TURN,
} from "../../shell/paint.js";

export const RADIUS = 14;
const ALARM = "#ff5d52";
const HEARTBEAT_BARS = 5;
const SOUND_STYLES = {
  step: { colour: "#9fb4d8", width: 1.6, alpha: 0.6 },
  push: { colour: "#e0a868", width: 2.5, alpha: 0.65 },
  break: { colour: ALARM, width: 5, alpha: 0.9 },
};

/**
 * Even seats are moths, with wings, and odd ones owls, with ears.
 * @param {Brush} brush
 * @param {Cog} cog
 * @param {Seat} seat
 * @param {{time: number, scale: number, label: boolean}} look
 */
export function drawCog(brush, cog, seat, { time, scale, label }) {
  const idle = cog.state === "found" || cog.state === "waiting";
  const body = { fill: cog.state === "found" ? "#6c7688" : seat.colour, stroke: INK, width: 1.5 };
  at(brush, { x: cog.x, y: cog.y, scale: idle ? 0.85 : scale }, () => {
    if (!idle) glow(brush, 0, 0, 2.4 * RADIUS, cog.hider ? seat.colour : INK, cog.hider ? 0.25 : 0.9);
    if (cog.state === "crawling")
      disc(brush, 0, 0, RADIUS + 6, { stroke: fade(seat.colour, 0.8), width: 1.5, dash: [3, 4] });
    for (const side of [-1, 1]) {
      if (cog.seat % 2) line(brush, [side * 3, -10, side * 13, -18, side * 12, -3], body);
      else
        oval(
          brush,
          side * 13,
          -5,
          9,
          5.5,
          { ...body, fill: fade(body.fill, 0.75) },
          -side * (0.6 + (idle ? 0 : 0.15 * Math.sin(time / 2))),
        );
    }
    if (!cog.hider) at(brush, { x: 0, y: 0, angle: cog.aim }, () => drawLantern(brush, Boolean(cog.beam)));
    gear(brush, RADIUS, (cog.x + cog.y) / RADIUS / 2, body);
    text(brush, seat.badge.slice(-1), 0, 0, legible(brush, 17, 11), INK);
    if (cog.state === "found") line(brush, [-11, 11, 11, -11], { stroke: ALARM, width: 3 });
    if (cog.exposure) dial(brush, RADIUS + 9, cog.exposure, ALARM, 4);
    if (label && !idle) text(brush, seat.alias, 0, RADIUS + 14, legible(brush, 14, 10), seat.colour, true);
    if (cog.heartbeat) drawHeartbeat(brush, cog.heartbeat, time);
  });
}

/**
 * @param {Brush} brush
 * @param {boolean} lit
 */
function drawLantern(brush, lit) {
  line(brush, [8, -3, 19, -6, 19, 6, 8, 3], { fill: lit ? "#fff6dc" : "#6c7688", stroke: INK, width: 1.5 });
}

/**
 * @param {Brush} brush
 * @param {number} level
 * @param {number} time
 */
function drawHeartbeat(brush, level, time) {
  const colour = level > 3 ? ALARM : level > 2 ? "#ffb347" : "#a9c4ee";
  const pulse = 1 + 0.05 * level * Math.max(0, Math.sin((time * level) / 6));
  for (let bar = 0; bar < HEARTBEAT_BARS; bar++) {
    const height = (4 + 2 * bar) * (bar < level ? pulse : 1);
    box(brush, -14 + 6 * bar, -RADIUS - 9 - height, 4.5, height, {
      fill: bar < level ? colour : fade(INK, 0.55),
      stroke: fade(INK, 0.8),
    });
  }
}

/**
 * @param {Brush} brush
 * @param {Cog} cog
 * @param {string} colour
 */
export function drawGoal(brush, { x, y, goal }, colour) {
  if (!goal) return;
  line(brush, [x, y, goal.x, goal.y], { stroke: fade(colour, 0.5), width: 1.5, dash: [4, 7] });
  disc(brush, goal.x, goal.y, 6, { stroke: fade(colour, 0.9), width: 2 });
}

/**
 * A ring that spreads as far as the sound carries.
 * @param {Brush} brush
 * @param {Sound} sound
 */
export function drawSound(brush, { x, y, kind, radius, age }) {
  const { colour, width, alpha } = SOUND_STYLES[kind];
  disc(brush, x, y, radius * age, { stroke: fade(colour, alpha * (1 - age) ** 1.5), width });
  disc(brush, x, y, 1.5 + width, { fill: fade(colour, 1 - age) });
}

/**
 * @param {Brush} brush
 * @param {Find} find
 * @param {Seat} hider
 * @param {number} scale
 */
export function drawFind(brush, { x, y, age }, hider, scale) {
  const burst = 1 - (1 - age) ** 4;
  at(brush, { x, y, scale, alpha: Math.min(1, 3 * (1 - age)) }, () => {
    glow(brush, 0, 0, 90, ALARM, 0.55 * (1 - age));
    disc(brush, 0, 0, 14 + 22 * burst, { stroke: PAPER, width: 3 });
    for (let ray = 0; ray < 8; ray++) {
      at(brush, { x: 0, y: 0, angle: (ray * TURN) / 8 }, () =>
        line(brush, [20 + 24 * burst, 0, 26 + 34 * burst, 0], { stroke: ALARM, width: 3 }),
      );
    }
    gear(brush, RADIUS, 0, { stroke: hider.colour, width: 2 });
    text(brush, `${hider.alias} FOUND`, 0, y < 110 ? 74 : -74, legible(brush, 24, 12), PAPER, true);
  });
}

/**
 * A hider's sense of beams nearby: an arc toward each seeker, named unless it lies on another.
 * @param {Brush} brush
 * @param {Point} hider
 * @param {Glint[]} glints
 */
export function drawGlints(brush, hider, glints = []) {
  glints.forEach(({ angle, band }, i) => {
    brush.beginPath();
    brush.arc(hider.x, hider.y, 48, angle - 0.3, angle + 0.3);
    ink(brush, { stroke: ALARM, width: 5 });
    if (glints.slice(0, i).some((other) => Math.cos(other.angle - angle) > 0.8)) return;
    const [x, y] = [hider.x + 88 * Math.cos(angle), hider.y + 68 * Math.sin(angle)];
    text(brush, `beam ${band}`, x, y, legible(brush, 14, 11), PAPER, true);
  });
}
