/** @import { Connection, Controls, OrderControls } from "../../shell/types.js" */
/** @import { Board } from "./types.js" */
import { createTurns, input, menu, offer, set } from "../../shell/orders.js";

/** @type {Record<string, Record<string, string>>} */
const INTENTS = {
  hider: {
    hide: "go to the target",
    push: "push the crate toward the target",
    lock: "go to the crate and lock it",
    flee: "run from the nearest seeker",
    wait: "stand still",
  },
  seeker: {
    sweep: "go to the target",
    chase: "run at a hider in the light",
    pry: "go to the crate and break it",
    wait: "stand still",
  },
};
const AIMS = { sweep: "swing the beam", target: "at the target", track: "at the last sound", hold: "keep it still" };
/** @type {Record<string, string>} */
const TASKS = {
  hider: "You hide; once found, you sit out the rest of the half.",
  seeker: "You seek; hold a hider in your beam, or touch it.",
};
const NEAREST = "nearest";

/** @typedef {{you: {pos: number[]}, crates?: {id: string}[], lit?: {crates: {id: string}[]}}} View */

/**
 * @param {HTMLElement} panel
 * @returns {OrderControls<View, Board>}
 */
export function createOrder(panel) {
  const intent = menu(panel, "Intent");
  const [x, y] = ["Target x", "y"].map((label) => input(panel, label, { class: "button", type: "number" }));
  const crate = menu(panel, "Crate");
  const aim = menu(panel, "Aim");
  const crawl = input(panel, "Crawl", { type: "checkbox", title: "Slower, and makes no footsteps" });
  offer(aim, AIMS);
  return {
    show({ you, crates, lit }) {
      const role = lit ? "seeker" : "hider";
      const ids = [NEAREST, ...(lit?.crates ?? crates ?? []).map(({ id }) => id)];
      offer(intent, INTENTS[role]);
      offer(crate, Object.fromEntries(ids.map((id) => [id, ""])));
      aim.disabled = role === "hider";
      crawl.disabled = role === "seeker";
      // A target that is left blank is where the cog stands.
      [x.placeholder, y.placeholder] = you.pos.map(String);
      return `${TASKS[role]} Pick an intent, then click its target or type it.`;
    },
    point(place) {
      set(x, Math.round(place.x));
      set(y, Math.round(place.y));
    },
    read() {
      const target = [x, y].map((field) => Math.round(Number(field.value || field.placeholder)));
      const named = crate.value === NEAREST ? null : crate.value;
      return { intent: intent.value, target, crate: named, aim: aim.value, crawl: crawl.checked };
    },
  };
}

/**
 * @param {Connection} connection
 * @returns {Controls<Board>}
 */
export function createControls(connection) {
  const turns = createTurns(connection, createOrder(connection.panel));
  connection.send(JSON.stringify({ type: "register", kind: "external", scripted: null, policy: "human" }));
  return {
    point: turns.point,
    receive(message) {
      const { type, protocol, decision_id, observation } = JSON.parse(String(message));
      if (type !== "decision") return;
      turns.open(observation.turn, observation, (order) =>
        connection.send(JSON.stringify({ type: "action", protocol, decision_id, source: "external", order })),
      );
    },
  };
}
