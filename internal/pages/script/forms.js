// Sends the forms that spend, stop or write. Their buttons work only while the page is unlocked.

import { flag } from "../static/shell/dom.js";
import { HOW_TO_UNLOCK, Locked, post, watchLock } from "../static/shell/token.js";

/** @type {boolean | undefined} */
let unlocked;

/** Enables each button unless the page is locked, its form is being sent, or a script holds it back. */
export function updateButtons() {
  const buttons = /** @type {NodeListOf<HTMLButtonElement>} */ (
    document.querySelectorAll("form:not([data-query]) button")
  );
  for (const button of buttons) {
    button.disabled = !unlocked || button.matches("[data-held], [data-pending] *");
  }
  for (const notice of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".lock"))) {
    flag(notice, unlocked === false && buttons.length > 0 ? HOW_TO_UNLOCK : "");
  }
}

/** Follows the lock, and the buttons that come and go with the page. */
export function guardButtons() {
  document.addEventListener("refreshed", updateButtons);
  updateButtons();
  watchLock((now) => {
    unlocked = now;
    updateButtons();
  });
}

/**
 * Reads a form as JSON. A field named "a.b" goes into an object, and an empty number is left out.
 * @param {HTMLFormElement} form
 */
export function valuesOf(form) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"))) {
    if ((field.type === "radio" && !field.checked) || (field.type === "number" && field.value === "")) continue;
    const [outer, inner] = field.name.split(".");
    const value = { number: field.valueAsNumber, checkbox: field.checked }[field.type] ?? field.value;
    values[outer] = inner ? { ...values[outer], [inner]: value } : value;
  }
  return values;
}

/**
 * Shows a message in the last output of a form or of a part of one.
 * @param {Element} within
 * @param {string} message
 */
export function tell(within, message, failed = true) {
  const output = [...within.querySelectorAll("output")].at(-1);
  if (!output) return;
  output.value = message;
  output.classList.toggle("failure", failed);
}

/**
 * Posts for a form, once at a time, and hands the answer on. A refusal is shown in the form.
 * @param {HTMLFormElement} form
 * @param {string} path
 * @param {object} values
 * @param {(answer: any) => unknown} then
 */
export async function send(form, path, values, then) {
  if (form.hasAttribute("data-pending")) return;
  const focused = document.activeElement;
  form.toggleAttribute("data-pending", true);
  tell(form, "");
  updateButtons();
  try {
    await then(await (await post(path, values)).json());
  } catch (error) {
    if (error instanceof Locked) unlocked = false;
    else tell(form, /** @type {Error} */ (error).message);
  }
  form.toggleAttribute("data-pending", false);
  updateButtons();
  // Disabling a button took its focus.
  if (document.activeElement === document.body && focused instanceof HTMLElement) {
    focused.focus({ preventScroll: true });
  }
}
