/** @import { Header, Card, Frame, Seat, Source } from "./types.js" */
import { flag, iconButton, make, part, tint, write } from "./dom.js";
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
 * @property {string} kind
 * @property {number} turn
 * @property {number} tick
 * @property {string} source
 * @property {unknown} order
 * @property {string} summary
 * @property {unknown} view
 * @property {Attempt[]} [attempts]
 */

/** @typedef {{decisions: Decision[], warning?: string}} Log */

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
  /** The heading stays in the page from turn to turn, so that its buttons keep the focus. */
  #title = make("h2", "");
  #warning = Object.assign(make("p", "warning"), { role: "alert" });
  #body = make("div", "");
  #steps;
  /** The decisions that those buttons lead to. @type {(Decision | undefined)[]} */
  #neighbours = [];
  #header;
  #source;

  /**
   * @param {Header} header
   * @param {Source} source
   * @param {(tick: number) => void} stopAt
   */
  constructor(header, source, stopAt) {
    this.#header = header;
    this.#source = source;
    const step = (/** @type {number} */ onward) => () => {
      const to = this.#neighbours[onward];
      if (to) stopAt(to.tick);
    };
    this.#steps = [iconButton("‹", "Previous turn", step(0)), iconButton("›", "Next turn", step(1))];
    part("inspector").append(make("header", "", this.#title, ...this.#steps), this.#warning, this.#body);
  }

  /** @param {number} seat */
  decisionsOf(seat) {
    return this.#logs.get(seat) ?? [];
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
    if (observer !== SPECTATOR && !this.#asked.has(observer)) void this.#fetch(observer);
    const log = this.decisionsOf(observer);
    const index = log.findLastIndex((decision) => decision.tick <= frame.tick);
    const card = frame.cards[observer];
    const decision = log[index];
    const waiting = decision?.kind === "plan" && decision.summary !== "" && decision.summary !== card.order;
    const standing = index < 0 && [card?.order, card?.note];
    const showing = JSON.stringify([observer, index, log.length > index + 1, this.#trouble, waiting, standing]);
    if (showing === this.#shown) return;
    this.#shown = showing;
    this.#showHeading(this.#header.seats[observer], log, index);
    if (!card) this.#fill([make("p", "aside", "Click a seat's card to see its prompts, replies and orders.")]);
    else this.#fill(decision ? this.#describe(decision, waiting) : this.#describeCard(card, log.length > 0));
  }

  /** @type {(seat: Seat | undefined, log: Decision[], index: number) => void} */
  #showHeading(seat, log, index) {
    tint(part("inspector"), seat?.colour ?? "");
    write(this.#title, seat && seat.alias + (index < 0 ? "" : ` · turn ${log[index].turn}`));
    flag(this.#warning, seat && this.#trouble);
    this.#neighbours = [log[index - 1], log[index + 1]];
    this.#steps.forEach((step, i) => {
      step.hidden = !log.length;
      step.ariaDisabled = String(!this.#neighbours[i]);
    });
  }

  /**
   * Replaces the body, and gives the focus back to a section of the same title.
   * @param {HTMLElement[]} body
   */
  #fill(body) {
    const focused = this.#body.querySelector("summary:focus")?.textContent;
    this.#body.replaceChildren(...body);
    const headings = [...this.#body.querySelectorAll("summary")];
    headings.find((heading) => heading.textContent === focused)?.focus({ preventScroll: true });
  }

  /** @param {number} seat */
  async #fetch(seat) {
    this.#asked.add(seat);
    try {
      const { decisions, warning = "" } = await this.#source.decisions(seat);
      this.#logs.set(seat, decisions);
      this.#trouble = warning;
    } catch (error) {
      this.#trouble = reason(error);
    }
    this.#repeat();
  }

  /** @type {(card: Card, logged: boolean) => HTMLElement[]} */
  #describeCard({ order, note }, logged) {
    return [
      make("p", "", make("b", "", order ?? "No standing order")),
      make("p", "", note ?? ""),
      make("p", "aside", logged ? "It has not been asked yet." : "No decision log is at hand for this seat."),
    ];
  }

  /** @type {(decision: Decision, waiting: boolean) => HTMLElement[]} */
  #describe({ source, summary, order, view, attempts = [] }, waiting) {
    return [
      chips(SOURCES[source] ?? source, attempts.at(-1)?.model),
      make("p", "", make("b", "", summary || "No order")),
      ...(waiting ? [make("p", "aside", "This plan has not arrived yet, so the seat still follows its last.")] : []),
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
