// The key to the board.

/** @import { BoardSymbol, Brush, Seat } from "../../shell/types.js" */
/** @import { Cog, Crate } from "./types.js" */
import { at } from "../../shell/paint.js";
import { drawCog, drawGlints, drawGoal, drawSound } from "./cogs.js";
import { drawCrate } from "./vault.js";

const ORIGIN = { x: 0, y: 0 };

/** @type {(seats: Seat[]) => BoardSymbol[]} */
export function listSymbols(seats) {
  /** @type {Cog} */
  const plain = { ...ORIGIN, seat: 0, aim: 0, state: "", hider: true };
  /** @type {(details: Partial<Cog>) => (brush: Brush) => void} */
  const cog = (details) => (brush) =>
    drawCog(brush, { ...plain, ...details }, seats[details.seat ?? 0], { time: 0, scale: 0.8, label: false });
  /** @type {(state: Crate["state"], work?: number) => (brush: Brush) => void} */
  const crate = (state, work) => (brush) => drawCrate(brush, { ...ORIGIN, id: "C1", state, work }, 36, 0);
  return [
    { means: "A Moth has wings. This one is hiding.", draw: cog({}) },
    { means: "An Owl has ears. This one is seeking, with a lantern.", draw: cog({ seat: 1, hider: false }) },
    { means: "A hider crawling, which makes no footsteps.", draw: cog({ state: "crawling" }) },
    { means: "A hider in a beam. It is found when the dial fills.", draw: cog({ exposure: 0.6 }) },
    { means: "A hider that was found, and sits out the half.", draw: cog({ state: "found" }) },
    {
      means: "A seeker's heartbeat: more bars, a nearer hider.",
      draw: cog({ seat: 1, hider: false, heartbeat: 4, y: 8 }),
    },
    { means: "A loose crate, which can be pushed.", draw: crate("loose") },
    { means: "A crate being locked; red, being pried open.", draw: crate("loose", 0.6) },
    { means: "A locked crate.", draw: crate("locked") },
    { means: "A broken crate, which blocks nothing.", draw: crate("broken") },
    {
      means: "A sound, spreading as far as it carries: blue a step, brown a push, red a break.",
      draw: (brush) => drawSound(brush, { ...ORIGIN, kind: "push", radius: 90, age: 0.2 }),
    },
    {
      means: "The bearing of a beam that a hider senses.",
      draw: (brush) => at(brush, { x: -48, y: 0 }, () => drawGlints(brush, ORIGIN, [{ angle: 0, band: "" }])),
    },
    {
      means: "Where an order is taking a cog.",
      draw: (brush) => drawGoal(brush, { ...plain, x: -20, y: 16, goal: { x: 12, y: -10 } }, seats[0].colour),
    },
  ];
}
