/** @import { Header, Card, Frame, Source } from "./types.js" */
import { button, make, part, tint } from "./dom.js";
import { reason } from "./status.js";
import { SPECTATOR } from "./types.js";

/**
 * One try at a decision, as the decision log has it.
 * @typedef {object} Attempt
 * @property {number} attempt
 * @property {string} [model]
 * @property {{system: string, user: string}} [prompt]
 * @property {string} reply
 * @property {string} [cause]
 * @property {string} [detail]
 * @property {number} latency_ms
 * @property {number} input_tokens
 * @property {number} output_tokens
 * @property {boolean} [cached]
 */

/**
 * @typedef {object} Decision
 * @property {number} turn
 * @property {number} tick
 * @property {string} source
 * @property {unknown} order
 * @property {string} summary
 * @property {unknown} view
 * @property {Attempt[]} [attempts]
 */

/** @type {Record<string, string>} */
const SOURCES = { llm: "Model", scripted: "Bot", external: "Player", fallback: "◆ Fallback" };

/** @param {...(string | false | undefined)} facts */
const chips = (...facts) =>
  make("div", "facts", ...facts.flatMap((fact) => (fact ? [make("span", "chip", fact)] : [])));

/** The panel that explains the chosen seat's present order. */
export class Inspector {
  /** @type {Map<number, Decision[]>} */
  #logs = new Map();
  /** The seats whose logs are up to date, or on their way. */
  #asked = new Set();
  /** Which sections are open, so that they stay so from turn to turn. */
  #open = new Set(["Raw reply", "Repaired order"]);
  #trouble = "";
  #shown = "";
  #repeat = () => {};
  #header;
  #source;
  #stopAt;

  /**
   * @param {Header} header
   * @param {Source} source
   * @param {(tick: number) => void} stopAt
   */
  constructor(header, source, stopAt) {
    this.#header = header;
    this.#source = source;
    this.#stopAt = stopAt;
  }

  /** Has the logs fetched again, since play has gone on. */
  forget() {
    this.#asked.clear();
  }

  /**
   * @param {Frame} frame
   * @param {number} observer
   */
  show(frame, observer) {
    this.#repeat = () => this.show(frame, observer);
    part("inspector").hidden = observer === SPECTATOR;
    if (observer === SPECTATOR) return;
    if (!this.#asked.has(observer)) void this.#fetch(observer);
    const log = this.#logs.get(observer) ?? [];
    const index = log.findLastIndex((decision) => decision.tick <= frame.tick);
    const card = frame.cards[observer];
    const showing = JSON.stringify([
      observer,
      index,
      index + 1 < log.length,
      this.#trouble,
      index < 0 && [card.order, card.note],
    ]);
    if (showing === this.#shown) return;
    this.#shown = showing;
    const body = index < 0 ? this.#describeCard(card, log.length > 0) : this.#describe(log[index]);
    tint(part("inspector"), this.#header.seats[observer].colour).replaceChildren(
      this.#heading(observer, log, index),
      ...body,
    );
  }

  /** @param {number} seat */
  async #fetch(seat) {
    this.#asked.add(seat);
    try {
      this.#logs.set(seat, await this.#source.decisions(seat));
      this.#trouble = "";
    } catch (error) {
      this.#trouble = reason(error);
    }
    this.#repeat();
  }

  /** @type {(seat: number, log: Decision[], index: number) => HTMLElement} */
  #heading(seat, log, index) {
    const title = make("h2", "", this.#header.seats[seat].alias, index < 0 ? "" : ` · turn ${log[index].turn}`);
    /** @type {(label: string, name: string, to?: Decision) => HTMLElement} */
    const jump = (label, name, to) =>
      Object.assign(
        button(label, () => to && this.#stopAt(to.tick)),
        { disabled: !to, hidden: !log.length, title: name, ariaLabel: name },
      );
    return make(
      "header",
      "",
      title,
      jump("‹", "Previous turn", log[index - 1]),
      jump("›", "Next turn", log[index + 1]),
    );
  }

  /** @type {(card: Card, logged: boolean) => HTMLElement[]} */
  #describeCard({ order, note }, logged) {
    const why = this.#trouble || (logged ? "It has not been asked yet." : "No decision log is at hand for this seat.");
    return [
      make("p", "", make("b", "", order ?? "No standing order")),
      make("p", "", note ?? ""),
      make("p", "aside", why),
    ];
  }

  /** @param {Decision} decision */
  #describe({ source, summary, order, view, attempts = [] }) {
    return [
      chips(SOURCES[source] ?? source, attempts.at(-1)?.model),
      make("p", "", make("b", "", summary || "No order")),
      ...attempts.flatMap((attempt) => this.#describeAttempt(attempt, attempts.length > 1)),
      this.#section("Repaired order", JSON.stringify(order)),
      this.#section(
        "View",
        JSON.stringify(view, null, 1).replace(/\[[-\d.,\s]+\]/g, (numbers) => numbers.replace(/\s/g, "")),
      ),
    ];
  }

  /** @type {(attempt: Attempt, numbered: boolean) => HTMLElement[]} */
  #describeAttempt(
    { attempt, prompt, reply, cause, detail, latency_ms, input_tokens, output_tokens, cached },
    numbered,
  ) {
    const tokens = prompt && `${input_tokens} tokens in, ${output_tokens} out`;
    return [
      chips(numbered && `Attempt ${attempt}`, attempt > 0 && `${latency_ms} ms`, tokens, cached && "cached"),
      ...(cause ? [make("p", "fallback", `◆ ${cause}: ${detail ?? ""}`)] : []),
      ...(prompt ? [this.#section("System prompt", prompt.system), this.#section("Prompt", prompt.user)] : []),
      ...(reply ? [this.#section("Raw reply", reply)] : []),
    ];
  }

  /** @type {(title: string, text: string) => HTMLElement} */
  #section(title, text) {
    const section = make("details", "", make("summary", "label", title), make("pre", "", text));
    section.open = this.#open.has(title);
    section.ontoggle = () => (section.open ? this.#open.add(title) : this.#open.delete(title));
    return section;
  }
}
