// The couch, its carriers, and the marks of what they do to it.

/** @import { Brush, Point, Seat } from "../../shell/types.js" */
/** @import { Board, Carrier, Knock, Layout } from "./types.js" */
import { at, box, dial, disc, fade, gear, glow, INK, line, PAPER, scatter, text, TURN } from "../../shell/paint.js";

/** The length of an arrow at its full scale. */
const ARROW_METRES = 2;
const ALARM = "#ff5d52";
const SPARK = "#ffd98a";
const TEARS = 14;

/**
 * Draws the couch about its own centre, lying east to west.
 * @param {Brush} brush
 * @param {Layout["couch"]} couch
 * @param {number} damage
 */
export function drawCouch(brush, { length, width }, damage) {
  const [left, top] = [-length / 2, -width / 2];
  const seam = { stroke: "#1d5a45", width: 0.025 };
  const arm = 0.27;
  const cushion = (length - 2 * arm) / 3;
  box(brush, left, top, length, width, { fill: "#2b7f61", stroke: INK, width: 0.04, round: 0.26 });
  for (let i = 0; i < 3; i++) {
    const x = left + arm + i * cushion;
    box(brush, x, top + 0.25, cushion, width - 0.28, { fill: "#4dbd93", ...seam, round: 0.09 });
    box(brush, x + 0.07, top + 0.38, cushion - 0.14, width - 0.5, { fill: "#5ecba2", round: 0.1 });
    box(brush, x, top + 0.04, cushion, 0.26, { fill: "#3aa27b", ...seam, round: 0.1 });
  }
  for (const x of [left + 0.02, -left - arm])
    box(brush, x, top + 0.1, arm - 0.02, width - 0.16, { fill: "#3aa27b", ...seam, round: 0.13 });
  at(brush, { x: left + 0.5, y: 0.02, angle: 0.5 }, () =>
    box(brush, -0.16, -0.16, 0.32, 0.32, { fill: "#ffd36b", stroke: "#a87b1c", width: 0.02, round: 0.07 }),
  );
  for (let i = 0; i < Math.round(damage * TEARS); i++) {
    const pose = {
      x: (scatter(i, 1) - 0.5) * (length - 0.4),
      y: (scatter(i, 2) - 0.5) * (width - 0.3),
      angle: TURN * scatter(i, 3),
    };
    at(brush, pose, () =>
      line(brush, [-0.13, 0, -0.03, -0.05, 0.02, -0.01, 0.13, 0, 0, 0.05], {
        fill: "#f6ecd9",
        stroke: "#143d2f",
        width: 0.02,
      }),
    );
  }
}

/**
 * Draws a carrier's arms, in the couch's own frame.
 * @param {Brush} brush
 * @param {Carrier} carrier
 * @param {Layout["couch"]} couch
 * @param {string} colour
 */
export function drawArms(brush, { offset }, couch, colour) {
  const hand = Math.sign(offset) * (couch.length / 2 - 0.06);
  for (const side of [-1, 1]) {
    line(brush, [offset, side * 0.2, (offset + hand) / 2, side * 0.37, hand, side * 0.3], {
      stroke: colour,
      width: 0.09,
    });
    disc(brush, hand, side * 0.3, 0.075, { fill: PAPER, stroke: INK, width: 0.02 });
  }
}

/**
 * @param {Brush} brush
 * @param {Carrier} carrier
 * @param {Point} place
 * @param {Seat} seat
 * @param {number} radius
 */
export function drawCarrier(brush, carrier, place, seat, radius) {
  at(brush, place, () => {
    if (carrier.strain) drawArrow(brush, carrier.strain, strainColour(carrier.strain), true);
    if (carrier.force) drawArrow(brush, carrier.force, seat.colour, false);
    if (carrier.braced)
      box(brush, -1.3 * radius, -1.3 * radius, 2.6 * radius, 2.6 * radius, {
        stroke: fade(PAPER, 0.8),
        width: 0.035,
        round: 0.1,
      });
    gear(brush, 1.1 * radius, place.x + place.y, { fill: seat.colour, stroke: INK, width: 0.035 });
    text(brush, seat.badge, 0, 0, 1.3 * radius, INK);
    if (carrier.slip) dial(brush, 1.6 * radius, carrier.slip, ALARM, 0.08);
  });
}

/** @param {Point} strain */
const strainColour = ({ x, y }) => (Math.hypot(x, y) >= 1 ? ALARM : PAPER);

/**
 * Force is a solid arrow and strain a dashed one with an open head.
 * @param {Brush} brush
 * @param {Point} share
 * @param {string} colour
 * @param {boolean} dashed
 */
export function drawArrow(brush, share, colour, dashed) {
  const size = Math.min(Math.hypot(share.x, share.y), 1.25);
  if (size < 0.03) return;
  const tip = 0.5 + ARROW_METRES * size;
  at(brush, { x: 0, y: 0, angle: Math.atan2(share.y, share.x) }, () => {
    if (dashed) {
      line(brush, [0, 0, tip, 0], { stroke: colour, width: 0.06, dash: [0.13, 0.08] });
      line(brush, [tip - 0.2, -0.15, tip, 0, tip - 0.2, 0.15], { stroke: colour, width: 0.06 });
    } else {
      const neck = tip - 0.3;
      line(brush, [0, -0.06, neck, -0.06, neck, -0.19, tip, 0, neck, 0.19, neck, 0.06, 0, 0.06], {
        fill: colour,
        stroke: INK,
        width: 0.025,
      });
    }
  });
}

/**
 * @param {Brush} brush
 * @param {Knock} knock
 */
export function drawKnock(brush, { x, y, kind, points, age }) {
  const reach = { scrape: 0.6, impact: 1.2, drop: 2.2 }[kind];
  at(brush, { x, y, alpha: 1 - age }, () => {
    if (kind === "drop") disc(brush, 0, 0, 1 + reach * age, { stroke: "#cfc6b6", width: 0.35 * (1 - age) + 0.02 });
    else glow(brush, 0, 0, reach, "#ff9a3c", 0.7);
    for (let i = 0; i < 12 * reach; i++) {
      const out = reach * Math.sqrt(age) * (0.4 + scatter(x, i));
      at(brush, { x: 0, y: 0, angle: TURN * scatter(y, i) }, () =>
        line(brush, [0.6 * out, 0, out + 0.05, 0], { stroke: SPARK, width: 0.035 }),
      );
    }
  });
  if (kind === "scrape") return;
  const words = kind === "drop" ? "DROPPED" : `−${points / 10}%`;
  at(brush, { x, y, alpha: Math.min(1, 3 * (1 - age)) }, () => text(brush, words, 0, -0.7 - age, 0.5, SPARK, true));
}

/**
 * @param {Brush} brush
 * @param {Board} board
 */
export function drawTracks(brush, { trail = [], scuffs = [], x, y }) {
  line(brush, [...trail.flatMap((point) => [point.x, point.y]), x, y], { stroke: fade(PAPER, 0.13), width: 0.16 });
  for (const scuff of scuffs) disc(brush, scuff.x, scuff.y, 0.07, { fill: fade(ALARM, 0.6) });
}
