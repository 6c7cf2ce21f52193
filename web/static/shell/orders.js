// Controls for the games in which a person gives one order a turn.

/** @import { Desk } from "./types.js" */
import { button, make } from "./dom.js";

/**
 * Adds a labelled control to the desk.
 * @template {HTMLElement} Control
 * @param {Desk} desk
 * @param {string} label
 * @param {Control} control
 */
function field(desk, label, control) {
  desk.panel.append(make("label", "", label, control));
  return control;
}

/** @type {(desk: Desk, label: string) => HTMLSelectElement} */
export const menu = (desk, label) => field(desk, label, make("select", "button"));

/** @type {(desk: Desk, label: string, attributes: Record<string, string>) => HTMLInputElement} */
export function input(desk, label, attributes) {
  const control = make("input", "");
  for (const [name, value] of Object.entries(attributes)) control.setAttribute(name, value);
  return field(desk, label, control);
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
 * @param {Desk} desk
 * @param {string} hint what a click does
 */
export function createTurns(desk, hint) {
  /** @type {((aim: Aim, say: string) => void) | undefined} */
  let answer;
  /** @type {Aim | undefined} */
  let lastAim;
  const say = input(desk, "Say", { class: "button", size: "12" });
  const again = button("Same again (Enter)", () => lastAim && give(lastAim));
  again.disabled = true;
  desk.panel.append(again);

  /** @param {Aim} aim */
  function give(aim) {
    if (!answer) return;
    answer(aim, say.value);
    [answer, lastAim, say.value, again.disabled] = [undefined, aim, "", true];
    desk.prompt("Order sent. Waiting for your next turn…");
  }

  addEventListener("keydown", (event) => event.key === "Enter" && event.target !== again && again.click(), { signal: desk.signal });
  return {
    give,
    /**
     * @param {number} turn
     * @param {(aim: Aim, say: string) => void} send
     */
    open(turn, send) {
      [answer, again.disabled] = [send, !lastAim];
      desk.prompt(`Turn ${turn} is yours. ${hint}`);
    },
  };
}
