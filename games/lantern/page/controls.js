/** @import { Connection, Controls } from "../../shell/types.js" */
/** @import { Board } from "./types.js" */
import { createTurns, input, menu, offer } from "../../shell/orders.js";

/** @type {Record<string, string[]>} */
const INTENTS = { hider: ["hide", "push", "lock", "flee", "wait"], seeker: ["sweep", "chase", "pry", "wait"] };
const AIMS = ["sweep", "target", "track", "hold"];
const NEAREST = "nearest";

/**
 * @param {Connection} connection
 * @returns {Controls<Board>}
 */
export function createControls(connection) {
  const intent = menu(connection, "Intent");
  const crate = menu(connection, "Crate");
  const aim = menu(connection, "Aim");
  const crawl = input(connection, "Crawl", { type: "checkbox" });
  const turns = createTurns(connection, "Pick an intent, then click its target on the board.");
  offer(aim, AIMS);
  connection.send(JSON.stringify({ type: "register", kind: "external", scripted: null, policy: "human" }));
  return {
    point: ({ x, y }) => turns.give([Math.round(x), Math.round(y)]),
    receive(message) {
      const { type, protocol, decision_id, role, observation } = JSON.parse(String(message));
      if (type !== "decision") return;
      /** @type {{id: string}[]} */
      const crates = observation.crates ?? observation.lit.crates;
      offer(intent, INTENTS[role]);
      offer(crate, [NEAREST, ...crates.map(({ id }) => id)]);
      aim.disabled = role === "hider";
      crawl.disabled = role === "seeker";
      turns.open(observation.turn, (target, say) => {
        const named = crate.value === NEAREST ? null : crate.value;
        const order = { intent: intent.value, target, crate: named, aim: aim.value, crawl: crawl.checked, say };
        connection.send(JSON.stringify({ type: "action", protocol, decision_id, source: "external", order }));
      });
    },
  };
}
