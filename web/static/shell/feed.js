/** @import { Header, FeedEvent, Tone } from "./types.js" */
import { make, part, timecode, tint } from "./dom.js";
import { SPECTATOR } from "./types.js";

const MAX_LINES = 40;

/**
 * Each tone has a shape of its own, so that none depends on its colour.
 * @type {Record<Tone, string>}
 */
export const SYMBOLS = { heading: "■", good: "▲", bad: "▼", plain: "•", speech: "“", fallback: "◆" };

/**
 * @param {FeedEvent[]} events
 * @param {number} observer
 */
export const knownTo = (events, observer) => {
  if (observer === SPECTATOR) return events.filter((event) => event.text);
  const known = events.filter((event) => (BigInt(event.known) >> BigInt(observer)) & 1n);
  return known.map((event) => ({ ...event, text: event.seatText ?? event.text }));
};

/**
 * In a game of turns, an event is first shown on the frame after its own turn.
 * @type {(event: FeedEvent, pace: Header) => string}
 */
export const eventTime = ({ tick }, pace) => timecode(pace.turns ? Math.max(tick - 1, 0) : tick, pace);

/** The latest events, newest first. */
export class Feed {
  #header;
  #seek;
  /** @type {FeedEvent[]} */
  #events = [];
  /** How many of the events had happened when the list was last drawn. */
  #shown = 0;

  /**
   * @param {Header} header
   * @param {(tick: number) => void} [seek]
   */
  constructor(header, seek) {
    this.#header = header;
    this.#seek = seek;
  }

  /**
   * Takes a list that begins with the one it has.
   * @param {FeedEvent[]} events
   */
  extend(events) {
    this.#events = events;
  }

  clear() {
    this.#shown = 0;
    part("feed").replaceChildren();
  }

  /** @param {number} tick */
  show(tick) {
    const due = this.#events.findLastIndex((event) => event.tick <= tick) + 1;
    if (due < this.#shown) this.clear();
    const list = part("feed");
    for (const event of this.#events.slice(Math.max(this.#shown, due - MAX_LINES), due))
      list.prepend(this.#line(event));
    while (list.children.length > MAX_LINES) list.lastElementChild?.remove();
    this.#shown = due;
  }

  /** @param {FeedEvent} event */
  #line(event) {
    const text = make("span", "", event.text);
    if (event.tone === "speech") {
      const { alias, colour } = this.#header.seats[event.seat];
      text.prepend(tint(make("b", "", alias), colour), " ");
    }
    const time = make("time", "", eventTime(event, this.#header));
    const line = make("button", `event ${event.tone}`, time, make("span", "symbol", SYMBOLS[event.tone]), text);
    line.classList.toggle("major", Boolean(event.mark));
    line.disabled = !this.#seek;
    line.onclick = () => this.#seek?.(event.tick);
    return make("li", "", line);
  }
}
