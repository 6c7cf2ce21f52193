/** @import { Connection, Controls } from "../../shell/types.js" */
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

/**
 * @param {Connection} connection
 * @returns {Controls<Board>}
 */
export function createControls(connection) {
  const intent = menu(connection, "Intent");
  const [x, y] = ["Target x", "y"].map((label) => input(connection, label, { class: "button", type: "number" }));
  const crate = menu(connection, "Crate");
  const aim = menu(connection, "Aim");
  const crawl = input(connection, "Crawl", { type: "checkbox", title: "Slower, and makes no footsteps" });
  const turns = createTurns(connection);
  offer(aim, AIMS);
  connection.send(JSON.stringify({ type: "register", kind: "external", scripted: null, policy: "human" }));
  return {
    point(place) {
      set(x, Math.round(place.x));
      set(y, Math.round(place.y));
      turns.give();
    },
    receive(message) {
      const { type, protocol, decision_id, role, observation } = JSON.parse(String(message));
      if (type !== "decision") return;
      /** @type {{id: string}[]} */
      const crates = observation.crates ?? observation.lit.crates;
      offer(intent, INTENTS[role]);
      offer(crate, Object.fromEntries([NEAREST, ...crates.map(({ id }) => id)].map((id) => [id, ""])));
      aim.disabled = role === "hider";
      crawl.disabled = role === "seeker";
      // A target that is left blank is where the cog stands.
      [x.placeholder, y.placeholder] = observation.you.pos;
      turns.open(observation.turn, `${TASKS[role]} Pick an intent, then click its target or type it.`, (say) => {
        const target = [x, y].map((field) => Math.round(Number(field.value || field.placeholder)));
        const named = crate.value === NEAREST ? null : crate.value;
        const order = { intent: intent.value, target, crate: named, aim: aim.value, crawl: crawl.checked, say };
        connection.send(JSON.stringify({ type: "action", protocol, decision_id, source: "external", order }));
      });
    },
  };
}
