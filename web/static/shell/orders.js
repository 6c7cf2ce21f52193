// Controls with which a person gives orders. Each keeps its setting when the page is reloaded.

/** @import { Connection, OrderControls, Point } from "./types.js" */
import { button, make, write } from "./dom.js";

/**
 * Adds a labelled control to a panel.
 * @template {HTMLInputElement | HTMLSelectElement} Control
 * @param {HTMLElement} panel
 * @param {string} label
 * @param {Control} control
 */
function field(panel, label, control) {
  control.name = label;
  control.addEventListener("change", () => {
    const setting = control.type === "checkbox" ? control.matches(":checked") : control.value;
    history.replaceState({ ...history.state, [label]: setting }, "");
  });
  panel.append(make("label", "", label, control));
  return control;
}

/** @type {(panel: HTMLElement, label: string) => HTMLSelectElement} */
export const menu = (panel, label) => field(panel, label, make("select", "button"));

/** @type {(panel: HTMLElement, label: string, attributes: Record<string, string>) => HTMLInputElement} */
export function input(panel, label, attributes) {
  const control = make("input", "");
  for (const [name, value] of Object.entries(attributes)) control.setAttribute(name, value);
  const kept = history.state?.[label];
  if (kept !== undefined) Object.assign(control, control.type === "checkbox" ? { checked: kept } : { value: kept });
  return field(panel, label, control);
}

/**
 * A slider that shows its value, over a hint at what it does.
 * @type {(panel: HTMLElement, label: string, hint: string, range: Record<string, string>) => HTMLInputElement}
 */
export function slider(panel, label, hint, range) {
  const control = input(panel, label, { type: "range", ...range });
  const value = make("b", "", control.value);
  control.oninput = () => write(value, control.value);
  control.before(value);
  control.after(make("small", "", hint));
  control.parentElement?.classList.add("slider");
  return control;
}

/**
 * Sets a control as if the person had.
 * @type {(control: HTMLInputElement, value: number | string) => void}
 */
export function set(control, value) {
  control.value = String(value);
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
}

/**
 * Fills a menu, keeping its choice if that is still on offer.
 * @param {HTMLSelectElement} select
 * @param {Record<string, string>} choices what each does, which may be empty
 */
export function offer(select, choices) {
  const chosen = select.value || history.state?.[select.name];
  const options = Object.entries(choices).map(
    ([choice, does]) => new Option(does ? `${choice}: ${does}` : choice, choice, false, choice === chosen),
  );
  select.replaceChildren(...options);
}

/**
 * Answers each turn with the controls as they stand, when the person presses Enter or clicks the board.
 * @template View, Board
 * @param {Connection} connection
 * @param {OrderControls<View, Board>} order
 */
export function createTurns(connection, order) {
  /** @type {((order: object) => void) | undefined} */
  let answer;
  const say = input(connection.panel, "Say", { class: "button", size: "12" });
  const send = Object.assign(button("Send (Enter)", give), { className: "button primary", ariaDisabled: "true" });
  connection.panel.append(send);

  function give() {
    if (!answer) return;
    answer({ ...order.read(), say: say.value });
    [answer, send.ariaDisabled] = [undefined, "true"];
    set(say, "");
    connection.ordered();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.target instanceof HTMLButtonElement && !event.repeat) return;
    // A menu would open too, and swallow the next Enter.
    event.preventDefault();
    if (!event.repeat) give();
  }

  addEventListener("keydown", onKey, { signal: connection.signal });
  return {
    /** @type {(place: Point, page: {frame: {board: Board}}) => void} */
    point(place, { frame }) {
      order.point(place, frame.board);
      give();
    },
    /** @type {(turn: number, view: View, answerWith: (order: object) => void) => void} */
    open(turn, view, answerWith) {
      [answer, send.ariaDisabled] = [answerWith, "false"];
      connection.prompt(`Turn ${turn} is yours. ${order.show(view)}`);
    },
  };
}
