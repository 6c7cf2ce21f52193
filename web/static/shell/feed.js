/** @import { Bill, Cue, Tone } from "./types.js" */
import { make, part, timecode } from "./dom.js";
import { SPECTATOR } from "./types.js";

const MAX_LINES = 40;

/**
 * Each tone has a shape of its own, so that none depends on its colour.
 * @type {Record<Tone, string>}
 */
export const SYMBOLS = { chapter: "■", good: "▲", bad: "▼", plain: "•", speech: "“", fallback: "◆" };

/**
 * @param {Cue[]} cues
 * @param {number} eye
 */
export const knownTo = (cues, eye) => (eye === SPECTATOR ? cues : cues.filter((cue) => cue.known & (1 << eye)));

/** The latest events, newest first. */
export class Feed {
  #bill;
  #seek;
  /** @type {Cue[]} */
  #cues = [];
  /** How many of the cues had happened when the list was last drawn. */
  #shown = 0;

  /**
   * @param {Bill} bill
   * @param {(tick: number) => void} [seek]
   */
  constructor(bill, seek) {
    this.#bill = bill;
    this.#seek = seek;
  }

  /**
   * Takes a list that begins with the one it has.
   * @param {Cue[]} cues
   */
  extend(cues) {
    this.#cues = cues;
  }

  clear() {
    this.#shown = 0;
    part("feed").replaceChildren();
  }

  /** @param {number} tick */
  show(tick) {
    const due = this.#cues.findLastIndex((cue) => cue.tick <= tick) + 1;
    if (due < this.#shown) this.clear();
    const list = part("feed");
    for (const cue of this.#cues.slice(Math.max(this.#shown, due - MAX_LINES), due)) list.prepend(this.#line(cue));
    while (list.children.length > MAX_LINES) list.lastElementChild?.remove();
    this.#shown = due;
  }

  /** @param {Cue} cue */
  #line(cue) {
    const text = make("span", "", cue.text);
    if (cue.tone === "speech") {
      const { alias, colour } = this.#bill.seats[cue.seat];
      text.style.setProperty("--seat", colour);
      text.prepend(make("b", "", alias), " ");
    }
    const time = make("time", "", timecode(cue.tick, this.#bill.ticksPerSecond));
    const line = make("button", `cue ${cue.tone}`, time, make("span", "symbol", SYMBOLS[cue.tone]), text);
    line.classList.toggle("major", Boolean(cue.mark));
    line.disabled = !this.#seek;
    line.onclick = () => this.#seek?.(cue.tick);
    return make("li", "", line);
  }
}
