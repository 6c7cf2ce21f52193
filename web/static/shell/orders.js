// Controls for the games in which a person gives one order a turn.

/** @import { SeatLink } from "./types.js" */
import { button, make } from "./dom.js";

/**
 * Adds a labelled control to the link.
 * @template {HTMLElement} Control
 * @param {SeatLink} link
 * @param {string} label
 * @param {Control} control
 */
function field(link, label, control) {
  link.panel.append(make("label", "", label, control));
  return control;
}

/** @type {(link: SeatLink, label: string) => HTMLSelectElement} */
export const menu = (link, label) => field(link, label, make("select", "button"));

/** @type {(link: SeatLink, label: string, attributes: Record<string, string>) => HTMLInputElement} */
export function input(link, label, attributes) {
  const control = make("input", "");
  for (const [name, value] of Object.entries(attributes)) control.setAttribute(name, value);
  return field(link, label, control);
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
 * @param {SeatLink} link
 * @param {string} hint what a click does
 */
export function createTurns(link, hint) {
  /** @type {((aim: Aim, say: string) => void) | undefined} */
  let answer;
  /** @type {Aim | undefined} */
  let lastAim;
  const say = input(link, "Say", { class: "button", size: "12" });
  const again = button("Same again (Enter)", () => lastAim && give(lastAim));
  again.disabled = true;
  link.panel.append(again);

  /** @param {Aim} aim */
  function give(aim) {
    if (!answer) return;
    answer(aim, say.value);
    [answer, lastAim, say.value, again.disabled] = [undefined, aim, "", true];
    link.prompt("Order sent. Waiting for your next turn…");
  }

  addEventListener("keydown", (event) => event.key === "Enter" && event.target !== again && again.click(), { signal: link.signal });
  return {
    give,
    /**
     * @param {number} turn
     * @param {(aim: Aim, say: string) => void} send
     */
    open(turn, send) {
      [answer, again.disabled] = [send, !lastAim];
      link.prompt(`Turn ${turn} is yours. ${hint}`);
    },
  };
}
