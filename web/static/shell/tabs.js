// The panel beside the board, which shows one of its sections at a time.

import { button, part } from "./dom.js";

/** The sections' ids in page.html, and their tabs' labels. */
const LABELS = { review: "Review", turns: "Turns", inspector: "Decision", ask: "Ask again", events: "Events" };

/** @typedef {keyof typeof LABELS} Tab */

export class Tabs {
  /** @type {Tab} */
  current = "events";
  /** Whether the person has picked a tab, after which none is opened unasked. */
  #picked = false;
  /** @type {Map<Tab, HTMLElement>} */
  #buttons = new Map();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    for (const name of /** @type {Tab[]} */ (Object.keys(LABELS))) {
      const tab = Object.assign(
        button(LABELS[name], () => this.pick(name)),
        { id: `${name}-tab`, className: "tab" },
      );
      this.#buttons.set(name, tab);
    }
    part("tabs").prepend(...this.#buttons.values());
    part("tabs").hidden = false;
    part("events-title").hidden = true;
    part("widen").onclick = () => (part("widen").ariaPressed = String(part("viewer").classList.toggle("wide")));
    this.offer(["ask"], false);
    this.#show("events");
  }

  /** @type {(names: Tab[], offered: boolean) => void} */
  offer(names, offered) {
    for (const name of names) part(`${name}-tab`).hidden = !offered;
  }

  /** @param {Tab} name */
  pick(name) {
    this.#picked = true;
    this.#show(name);
    this.changed();
  }

  /**
   * Opens a tab, unless the person has picked one.
   * @param {Tab} name
   */
  suggest(name) {
    if (!this.#picked) this.#show(name);
  }

  /** @param {Tab} wanted */
  #show(wanted) {
    this.current = wanted;
    for (const [name, tab] of this.#buttons) {
      tab.ariaPressed = String(name === wanted);
      part(name).hidden = name !== wanted;
    }
  }
}
