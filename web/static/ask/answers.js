// The answers at one position, as a list beside the board and as orders to draw on it.

/** @import { Look, Move, Orders } from "../shell/types.js" */
/** @import { Answer, Attempt, Call, Position, Strategy } from "./api.js" */
import { make, tint } from "../shell/dom.js";
import { otherLook, ROLES } from "../shell/overlay.js";
import { PAPER } from "../shell/paint.js";
import { outcomeOf, row, showDiff, showReplies, smallButton, standing, worth } from "./rows.js";

/** @typedef {Answer & {words: string, given: object}} Tried an order of the person's own */

/**
 * Where play would go on from: an order in words, the reply that holds it, and the strategy that gave it, if one did.
 * @typedef {{order: string, reply: () => Promise<string>, strategy?: Strategy}} Start
 */

/**
 * @typedef {object} Actions
 * @property {() => void} redraw
 * @property {(run: number) => void} stop
 * @property {(strategy: Strategy) => void} edit
 * @property {(start: Start) => void} playOn
 */

/** @type {(look: Look) => HTMLElement} */
const sign = ({ sign }) => make("span", "sign", sign);

/** @type {(index: number) => Look} */
const ownLook = (index) => ({ colour: PAPER, dashed: false, sign: String.fromCharCode(65 + (index % 26)) });

export class Answers {
  /** Whether each attempt and own order is drawn, where the person has said. Otherwise only the latest is. */
  #chosen = /** @type {Map<string, boolean>} */ (new Map());
  /** The key of the row that is pointed at, whose orders stand out. */
  #pointed = "";
  /** Each block of the list, by what it was made from, so that only those that change are made again. */
  #blocks = /** @type {Map<string, HTMLElement>} */ (new Map());
  /** Oldest first. @type {Attempt[]} */
  #attempts = [];
  /** @type {Tried[]} */
  #tried = [];
  #position;
  #call;
  #actions;

  node = make("div", "answers");

  /**
   * @param {Call} call
   * @param {Position} position
   * @param {Actions} actions
   */
  constructor(call, position, actions) {
    this.#call = call;
    this.#position = position;
    this.#actions = actions;
    /** @param {EventTarget | null} target */
    const point = (target) => {
      const line = target instanceof Element && target.closest(".answer");
      this.#pointed = (line instanceof HTMLElement && line.dataset.key) || "";
      actions.redraw();
    };
    this.node.onpointerover = ({ target }) => point(target);
    this.node.addEventListener("focusin", () => point(this.node.querySelector(":focus-visible")));
    for (const type of ["pointerleave", "focusout"]) this.node.addEventListener(type, () => point(null));
  }

  /** @type {(attempts: Attempt[], tried: Tried[]) => void} */
  show(attempts, tried) {
    [this.#attempts, this.#tried] = [attempts, tried];
    const opened = new Set([...this.node.querySelectorAll("details")].flatMap((d) => (d.open ? d.dataset.key : [])));
    const focused = document.activeElement?.closest("[data-key]");
    const blocks = new Map();
    /** @type {(source: unknown, build: () => HTMLElement) => void} */
    const add = (source, build) => {
      const key = JSON.stringify(source);
      blocks.set(key, this.#blocks.get(key) ?? build());
    };
    add("references", () => this.#references());
    for (const [i, own] of [...tried.entries()].reverse()) add([i, own], () => this.#ownBlock(own, i));
    for (const [i, one] of [...attempts.entries()].reverse()) add([i, one], () => this.#attemptBlock(one, i));
    for (const [key, block] of this.#blocks) if (!blocks.has(key)) block.remove();
    [...blocks.values()].forEach((block, i) => {
      if (this.node.children[i] !== block) this.node.insertBefore(block, this.node.children[i] ?? null);
    });
    this.#blocks = blocks;
    this.#restore(opened, focused instanceof HTMLElement && !focused.isConnected ? focused.dataset.key : undefined);
    this.#setScale();
    this.#actions.redraw();
  }

  /** @returns {Orders} */
  get orders() {
    const { played, champion, alias, turn, decimals } = this.#position;
    /** @type {(key: string, label: string, look: Look, answer: Answer) => Move & {key: string}} */
    const move = (key, label, look, { order, value, move }) => ({ ...move, key, label, look, order, value });
    const moves = [
      ...(played ? [move("played", "Played", ROLES.played, played)] : []),
      move("champion", "Champion", ROLES.better, champion),
      ...this.#tried.map((own, i) => move(`own ${i}`, "Yours", ownLook(i), own)),
      ...this.#attempts.flatMap(({ key, name, answers }, i) =>
        answers.flatMap((answer) => {
          if (answer.order === undefined) return [];
          const one = move(`${key}/${answer.questions[0]}`, name, otherLook(i + 1), answer);
          return answer.questions.map(() => one);
        }),
      ),
    ];
    const pointed = (/** @type {{key: string}} */ { key }) => [key, key.split("/")[0]].includes(this.#pointed);
    const dims = moves.some(pointed);
    const drawn = moves.filter((one) => pointed(one) || this.#isDrawn(one.key.split("/")[0]));
    const shaded = drawn.map((one) => ({ ...one, faint: dims && !pointed(one) }));
    return { title: `${alias}, turn ${turn}`, decimals, moves: shaded };
  }

  /** @param {string} key */
  #isDrawn(key) {
    const usual = ["played", "champion", this.#attempts.at(-1)?.key, `own ${this.#tried.length - 1}`];
    return this.#chosen.get(key) ?? usual.includes(key);
  }

  /** @type {(opened: Set<string | undefined>, focused: string | undefined) => void} */
  #restore(opened, focused) {
    for (const node of this.node.querySelectorAll("[data-key], [data-draws]")) {
      if (!(node instanceof HTMLElement)) continue;
      const { key, draws } = node.dataset;
      if (node instanceof HTMLDetailsElement && opened.has(key)) node.open = true;
      if (draws) node.ariaPressed = String(this.#isDrawn(draws));
      if (focused && key === focused) (node.querySelector("summary") ?? node).focus({ preventScroll: true });
    }
  }

  /** Puts all the values, with their noise, on one scale. */
  #setScale() {
    const { played, champion } = this.#position;
    const answers = this.#attempts.flatMap(({ answers }) => answers.flatMap((a) => (a.order === undefined ? [] : a)));
    const all = [champion, played ?? champion, ...this.#tried, ...answers];
    const ends = [...all, ...this.#attempts].flatMap(({ value, margin }) =>
      value === null ? [] : [value - margin, value + margin],
    );
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    const scale = { middle: (low + high) / 2, span: high - low || 1, champion: champion.value, played: all[1].value };
    for (const [name, value] of Object.entries(scale)) this.node.style.setProperty(`--${name}`, String(value));
  }

  /**
   * The sign of an attempt or an own order, which is also the switch that draws it.
   * @type {(key: string, look: Look) => HTMLElement}
   */
  #switch(key, look) {
    const node = make("button", "sign", look.sign);
    node.title = node.ariaLabel = `Draw ${look.sign} on the board`;
    node.dataset.draws = key;
    node.onclick = (event) => {
      event.preventDefault();
      this.#chosen.set(key, !this.#isDrawn(key));
      this.show(this.#attempts, this.#tried);
    };
    return node;
  }

  #references() {
    const { played, champion, decimals } = this.#position;
    /** @type {(key: string, label: string, look: Look, answer: Answer) => HTMLElement} */
    const line = (key, label, look, answer) => {
      const title = [make("b", "", `${label} `), answer.order];
      return tint(row(key, sign(look), title, worth(answer, decimals), outcomeOf(answer)), look.colour);
    };
    return make(
      "div",
      "block",
      ...(played ? [line("played", "Played", ROLES.played, played)] : []),
      line("champion", "Champion", ROLES.better, champion),
    );
  }

  /** @type {(own: Tried, index: number) => HTMLElement} */
  #ownBlock(own, index) {
    const [key, reply] = [`own ${index}`, async () => JSON.stringify(own.given)];
    const playOn = smallButton("Play on from this…", () => this.#actions.playOn({ order: own.order, reply }));
    const title = [make("b", "", "Yours "), own.order];
    const figures = worth(own, this.#position.decimals);
    const line = row(key, this.#switch(key, ownLook(index)), title, figures, [...outcomeOf(own), playOn]);
    return tint(make("div", "block own-order", line, make("p", "verdict", own.words)), ownLook(index).colour);
  }

  /** @type {(attempt: Attempt, index: number) => HTMLElement} */
  #attemptBlock(attempt, index) {
    const { key, name, strategy, diff, run } = attempt;
    const look = otherLook(index + 1);
    const title = [make("b", "", `${name} `), make("span", "aside", strategy.model.replace(/^\w+\//, ""))];
    const heading = row(key, this.#switch(key, look), title, worth(attempt, this.#position.decimals), [
      diff ? showDiff(diff) : make("p", "aside", "The strategy was not edited."),
      smallButton("Put it in the editor", () => this.#actions.edit(strategy)),
    ]);
    const answers = attempt.answers.map((answer) => this.#answerRow(attempt, answer));
    const state = standing(attempt, () => this.#actions.stop(run));
    return tint(make("div", "block attempt", heading, ...state, ...answers), look.colour);
  }

  /** @type {(attempt: Attempt, answer: Attempt["answers"][0]) => HTMLElement} */
  #answerRow({ key, strategy }, answer) {
    const { questions } = answer;
    const replies = make("div", "replies");
    const reply = async () => (await this.#call("replies", { question: questions[0] })).at(-1)?.text ?? "";
    const more =
      answer.order === undefined
        ? []
        : [
            ...outcomeOf(answer),
            smallButton("Play on from this…", () => this.#actions.playOn({ order: answer.order, reply, strategy })),
          ];
    const figures = worth(answer.order === undefined ? { value: null, margin: 0 } : answer, this.#position.decimals);
    const [times, title] = [make("span", "times", `×${questions.length}`), answer.order ?? "No usable order"];
    const line = row(`${key}/${questions[0]}`, times, [title], figures, [...more, replies]);
    line.addEventListener("toggle", () => showReplies(this.#call, questions, replies), { once: true });
    return line;
  }
}
