// The body of the Ask again tab at one position: the editor, the person's own order, and the answers so far.

/** @import { Start, Tried } from "./answers.js" */
/** @import { Attempt, Call, Position } from "./api.js" */
/** @import { CreateOrder } from "./own.js" */
import { button, complain, make, sentence, sleep, write } from "../shell/dom.js";
import { keep, recall } from "../shell/kept.js";
import { Answers } from "./answers.js";
import { placeOf, POLL_MILLISECONDS } from "./api.js";
import { playOn, save } from "./dialogs.js";
import { Editor } from "./editor.js";
import { OwnOrder } from "./own.js";

/**
 * @typedef {object} Host
 * @property {Call} call
 * @property {string} edition
 * @property {CreateOrder} [createOrder]
 * @property {() => void} redraw
 * @property {() => void} showPosition puts the playhead on the decision, where its answers are drawn
 */

export class PositionForm {
  #knew = make("p", "knew");
  #method = make("p", "aside method");
  #trouble = Object.assign(make("p", "obstacle"), { role: "alert", hidden: true });
  #results = make("div", "results");
  #modes = [button("Ask a model", () => this.#setMode(false)), button("Try my own", () => this.#setMode(true))];
  /** @type {Attempt[]} */
  #attempts = [];
  /** @type {Tried[]} */
  #tried = [];
  #polls = 0;
  #host;
  #editor;

  node = make("div", "ask-body");

  /**
   * @param {Host} host
   * @param {Position} position
   */
  constructor(host, position) {
    this.#host = host;
    this.position = position;
    this.#editor = new Editor(host.call, position, {
      started: () => {
        host.showPosition();
        void this.#poll();
      },
      playOn: () => this.#playOn(),
      save: () => this.#report(save(host.call, this.position, this.#editor.strategy.text)),
    });
    this.own = new OwnOrder(host.createOrder, (order) => this.#try(order));
    const modes = Object.assign(make("div", "modes", ...this.#modes), { role: "group", ariaLabel: "Who answers" });
    this.node.append(make("div", "asking", this.#knew, modes, this.#editor.node, this.own.node), this.#results);
    this.#setMode(false);
    this.answers = this.#begin();
  }

  get takesClicks() {
    return !this.own.node.hidden;
  }

  /** @param {Position} position */
  moveTo(position) {
    this.position = position;
    this.#editor.moveTo(position);
    this.answers = this.#begin();
  }

  get #triedKey() {
    return `tried in ${this.#host.edition} at ${JSON.stringify(placeOf(this.position))}`;
  }

  #begin() {
    const { position } = this;
    const { call, redraw } = this.#host;
    const answers = new Answers(call, position, {
      redraw,
      stop: (run) => this.#report(call("stop", { run })),
      edit: (strategy) => {
        this.#setMode(false);
        this.#editor.load(strategy);
      },
      playOn: (start) => this.#playOn(start),
    });
    this.#knew.replaceChildren(make("b", "", "Knew "), position.knew ? sentence(position.knew) : "");
    Object.assign(this.#knew, { hidden: !position.knew, title: position.knew ?? "" });
    const score = position.part ? `${position.part} score` : "score";
    write(
      this.#method,
      `A value is the ${score} that the side can expect after that answer, if the champion plays on: ` +
        `${position.champion_name}. ± is the noise, at 95%, in its gap to the champion's value. ` +
        "One position gives no verdict on a strategy.",
    );
    this.own.moveTo(position);
    [this.#attempts, this.#tried] = [[], recall(this.#triedKey) ?? []];
    const caveats = position.caveats.map((caveat) => make("p", "aside caveat", caveat));
    this.#results.replaceChildren(this.#trouble, ...caveats, answers.node, this.#method);
    answers.show(this.#attempts, this.#tried);
    void this.#poll();
    return answers;
  }

  /** @param {boolean} own */
  #setMode(own) {
    [this.#editor.node.hidden, this.own.node.hidden] = [own, !own];
    this.#modes.forEach((mode, i) => (mode.ariaPressed = String(Boolean(i) === own)));
  }

  /** Fetches the attempts, and again while any is being answered. */
  async #poll() {
    const poll = ++this.#polls;
    const fetching = async () => {
      do {
        const attempts = await this.#host.call("attempts", placeOf(this.position));
        if (poll !== this.#polls) return;
        this.#attempts = attempts.toReversed();
        this.answers.show(this.#attempts, this.#tried);
        await sleep(POLL_MILLISECONDS);
      } while (poll === this.#polls && this.#attempts.some(({ running }) => running));
    };
    await this.#report(fetching());
  }

  /** @param {object} order */
  async #try(order) {
    const { position } = this;
    const answer = await this.#host.call("try", { ...placeOf(position), order });
    if (position !== this.position) return;
    const others = this.#tried.filter(({ given }) => JSON.stringify(given) !== JSON.stringify(order));
    this.#tried = [...others, { ...answer, given: order }];
    keep(this.#triedKey, this.#tried);
    this.#host.showPosition();
    this.answers.show(this.#attempts, this.#tried);
  }

  /** @param {Start} [start] */
  #playOn(start) {
    void this.#report(playOn(this.#host.call, this.position, this.#editor.strategy, start));
  }

  /** @param {Promise<unknown>} work */
  async #report(work) {
    complain(this.#trouble);
    await work.catch((error) => complain(this.#trouble, error));
  }
}
