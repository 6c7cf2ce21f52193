/** @import { Connection, Controls, OrderControls } from "../../shell/types.js" */
/** @import { Board } from "./types.js" */
import { createTurns, set, slider } from "../../shell/orders.js";

/** The first bytes of the two binary messages that a player sends. */
const CHAT = 0x81;
const READY = 0x85;
const DEGREE = Math.PI / 180;

/**
 * @param {HTMLElement} panel
 * @returns {OrderControls<unknown, Board>}
 */
export function createOrder(panel) {
  /** @type {(label: string, hint: string, min: string, value: string) => HTMLInputElement} */
  const share = (label, hint, min, value) => slider(panel, label, hint, { min, max: "1", step: "0.05", value });
  const heading = slider(panel, "Heading", "0° is east, 90° north", { min: "-180", max: "180", value: "0" });
  const effort = share("Effort", "how hard you push", "0", "0.7");
  const give = share("Yield", "go with the strain", "0", "0.25");
  const twist = share("Twist", "+ turns anticlockwise", "-1", "0");
  const brace = share("Brace", "more grip, less force", "0", "0");
  return {
    show: () => "Click where you want to push the couch, or set the heading.",
    point: ({ x, y }, board) => set(heading, Math.round(Math.atan2(board.y - y, x - board.x) / DEGREE)),
    read: () => ({
      drive: [Math.cos(heading.valueAsNumber * DEGREE), Math.sin(heading.valueAsNumber * DEGREE)],
      effort: effort.valueAsNumber,
      yield: give.valueAsNumber,
      twist: twist.valueAsNumber,
      brace: brace.valueAsNumber,
    }),
  };
}

/**
 * @param {Connection} connection
 * @returns {Controls<Board>}
 */
export function createControls(connection) {
  const turns = createTurns(connection, createOrder(connection.panel));
  const registration = new TextEncoder().encode(JSON.stringify({ type: "register", scripted: null, policy: "human" }));
  connection.send(Uint8Array.of(CHAT, registration.length, 0, ...registration));
  return {
    point: turns.point,
    receive(message) {
      if (typeof message !== "string") return connection.send(Uint8Array.of(READY));
      const { type, turn, attempt_id } = JSON.parse(message);
      if (type !== "turn") return;
      turns.open(turn, null, (action) =>
        connection.send(JSON.stringify({ type: "decision", turn, attempt_id, action })),
      );
    },
  };
}
