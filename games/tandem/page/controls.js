/** @import { SeatLink, Controls } from "../../shell/types.js" */
/** @import { Board } from "./types.js" */
import { createTurns, input } from "../../shell/orders.js";

/** The first bytes of the two binary messages that a player sends. */
const CHAT = 0x81;
const READY = 0x85;

/**
 * @param {SeatLink} link
 * @returns {Controls<Board>}
 */
export function createControls(link) {
  /** @type {(label: string, min: string, value: string) => HTMLInputElement} */
  const slider = (label, min, value) => input(link, label, { type: "range", min, max: "1", step: "0.05", value });
  const [effort, give, twist, brace] = [slider("Effort", "0", "0.7"), slider("Yield", "0", "0.25"), slider("Twist", "-1", "0"), slider("Brace", "0", "0")];
  const turns = createTurns(link, "Click where you want to push the couch.");
  const registration = new TextEncoder().encode(JSON.stringify({ type: "register", scripted: null, policy: "human" }));
  link.send(Uint8Array.of(CHAT, registration.length, 0, ...registration));
  return {
    point({ x, y }, { frame: { board } }) {
      const angle = Math.atan2(board.y - y, x - board.x);
      turns.give([Math.cos(angle), Math.sin(angle)]);
    },
    receive(message) {
      if (typeof message !== "string") return link.send(Uint8Array.of(READY));
      const { type, turn, attempt_id } = JSON.parse(message);
      if (type !== "turn") return;
      turns.open(turn, (drive, say) => {
        const action = { drive, effort: effort.valueAsNumber, yield: give.valueAsNumber, twist: twist.valueAsNumber, brace: brace.valueAsNumber, say };
        link.send(JSON.stringify({ type: "decision", turn, attempt_id, action }));
      });
    },
  };
}
