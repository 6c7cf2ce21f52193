/** @import { Connection, Controls } from "../../shell/types.js" */
/** @import { Board } from "./types.js" */
import { createTurns, input } from "../../shell/orders.js";

/** The first bytes of the two binary messages that a player sends. */
const CHAT = 0x81;
const READY = 0x85;

/**
 * @param {Connection} connection
 * @returns {Controls<Board>}
 */
export function createControls(connection) {
  /** @type {(label: string, min: string, value: string) => HTMLInputElement} */
  const slider = (label, min, value) => input(connection, label, { type: "range", min, max: "1", step: "0.05", value });
  const [effort, give, twist, brace] = [
    slider("Effort", "0", "0.7"),
    slider("Yield", "0", "0.25"),
    slider("Twist", "-1", "0"),
    slider("Brace", "0", "0"),
  ];
  const turns = createTurns(connection, "Click where you want to push the couch.");
  const registration = new TextEncoder().encode(JSON.stringify({ type: "register", scripted: null, policy: "human" }));
  connection.send(Uint8Array.of(CHAT, registration.length, 0, ...registration));
  return {
    point({ x, y }, { frame: { board } }) {
      const angle = Math.atan2(board.y - y, x - board.x);
      turns.give([Math.cos(angle), Math.sin(angle)]);
    },
    receive(message) {
      if (typeof message !== "string") return connection.send(Uint8Array.of(READY));
      const { type, turn, attempt_id } = JSON.parse(message);
      if (type !== "turn") return;
      turns.open(turn, (drive, say) => {
        const action = {
          drive,
          effort: effort.valueAsNumber,
          yield: give.valueAsNumber,
          twist: twist.valueAsNumber,
          brace: brace.valueAsNumber,
          say,
        };
        connection.send(JSON.stringify({ type: "decision", turn, attempt_id, action }));
      });
    },
  };
}
