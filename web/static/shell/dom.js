// Text reaches the page only through these helpers, and so only ever as text.

/**
 * Finds a part of page.html.
 * @param {string} id
 */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  return Object.assign(make("button", "button", label), { onclick: action });
}

/**
 * A button whose label is a symbol, and so has a name as well.
 * @type {(symbol: string, name: string, action: () => void) => HTMLButtonElement}
 */
export const iconButton = (symbol, name, action) =>
  Object.assign(button(symbol, action), { title: name, ariaLabel: name });

/**
 * Scrolls a list just enough to show an item. Unlike scrollIntoView, it leaves the page where it is.
 * @type {(list: HTMLElement, item: HTMLElement) => void}
 */
export function reveal(list, item) {
  const [room, box] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  list.scrollTop += Math.min(box.top - room.top, Math.max(box.bottom - room.bottom, 0));
}

/**
 * Gives the focus to the first control within an element, and leaves the page where it is.
 * @param {HTMLElement} node
 */
export function focusFirst(node) {
  // A text field would bring up a phone's keyboard.
  const control = node.querySelector(":is(select, button, input:not([type=text])):enabled");
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
}

/**
 * Gives a clause a capital and a full stop.
 * @param {string} clause
 */
export const sentence = (clause) => clause[0].toUpperCase() + clause.slice(1) + (/[.!?…]$/.test(clause) ? "" : ".");

/**
 * Sets an element's text, leaving it be (and selected, if it is) when nothing changed.
 * @param {HTMLElement} node
 * @param {string} [text]
 */
export function write(node, text = "") {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Shows a text, or hides the element when there is none.
 * @param {HTMLElement} node
 * @param {string} [text]
 */
export function flag(node, text) {
  node.hidden = !text;
  write(node, text);
}

/**
 * Shows an error or a clause as a sentence, or hides the element when there is none.
 * @param {HTMLElement} node
 * @param {unknown} [trouble]
 */
export function complain(node, trouble) {
  const clause = trouble instanceof Error ? trouble.message : String(trouble ?? "");
  // The name of a file or a model keeps its case.
  const named = /^\S*[./]\S/.test(clause);
  flag(node, clause && (named ? clause[0] + sentence(clause).slice(1) : sentence(clause)));
}

/**
 * Sets the colour that the stylesheets use for an element.
 * @template {HTMLElement | SVGElement} T
 * @param {T} node
 * @param {string} colour
 */
export function tint(node, colour) {
  node.style.setProperty("--tint", colour);
  return node;
}

/**
 * Writes a tick as m:ss, or as a bare number in a game of turns.
 * @param {number} tick
 * @param {{ticksPerSecond: number, turns?: boolean}} pace
 */
export function timecode(tick, { ticksPerSecond, turns }) {
  if (turns) return String(tick);
  const seconds = Math.floor(tick / ticksPerSecond);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
