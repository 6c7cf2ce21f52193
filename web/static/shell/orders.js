// Controls for the games in which a person gives one order a turn.

/** @import { Connection } from "./types.js" */
import { button, make } from "./dom.js";

/**
 * Adds a labelled control to the seat's panel.
 * @template {HTMLElement} Control
 * @param {Connection} connection
 * @param {string} label
 * @param {Control} control
 */
function field(connection, label, control) {
  connection.panel.append(make("label", "", label, control));
  return control;
}

/** @type {(connection: Connection, label: string) => HTMLSelectElement} */
export const menu = (connection, label) => field(connection, label, make("select", "button"));

/** @type {(connection: Connection, label: string, attributes: Record<string, string>) => HTMLInputElement} */
export function input(connection, label, attributes) {
  const control = make("input", "");
  for (const [name, value] of Object.entries(attributes)) control.setAttribute(name, value);
  return field(connection, label, control);
}

/**
 * Fills a menu, keeping its choice if that is still on offer.
 * @param {HTMLSelectElement} select
 * @param {string[]} choices
 */
export function offer(select, choices) {
  const chosen = select.value;
  select.replaceChildren(...choices.map((choice) => new Option(choice, choice, false, choice === chosen)));
}

/**
 * Answers each turn when the person clicks the board, or with the last click when they press Enter.
 * @template Aim
 * @param {Connection} connection
 * @param {string} hint what a click does
 */
export function createTurns(connection, hint) {
  /** @type {((aim: Aim, say: string) => void) | undefined} */
  let answer;
  /** @type {Aim | undefined} */
  let lastAim;
  const say = input(connection, "Say", { class: "button", size: "12" });
  const again = button("Same again (Enter)", () => lastAim && give(lastAim));
  again.disabled = true;
  connection.panel.append(again);

  /** @param {Aim} aim */
  function give(aim) {
    if (!answer) return;
    answer(aim, say.value);
    [answer, lastAim, say.value, again.disabled] = [undefined, aim, "", true];
    connection.prompt("Order sent. Waiting for your next turn…");
  }

  addEventListener("keydown", (event) => event.key === "Enter" && event.target !== again && again.click(), {
    signal: connection.signal,
  });
  return {
    give,
    /**
     * @param {number} turn
     * @param {(aim: Aim, say: string) => void} send
     */
    open(turn, send) {
      [answer, again.disabled] = [send, !lastAim];
      connection.prompt(`Turn ${turn} is yours. ${hint}`);
    },
  };
}
