// What a review found, as the Review tab shows it.

/** @import { Mistake, Page, Review } from "./types.js" */
import { button, iconButton, make, part, reveal, sentence, tint } from "./dom.js";
import { SPECTATOR } from "./types.js";

/**
 * @typedef {object} Actions
 * @property {(mistake: Mistake) => void} open
 * @property {(onward: boolean) => void} step goes to the next or the previous mistake
 * @property {(tick: number) => void} stopAt
 * @property {(observer: number) => void} look
 * @property {(seat: number) => void} inspect
 * @property {(seat: number) => void} [askAgain]
 */

const CUT_SHORT = "The episode was cut short, so it has no score. Only the turns that were played are reviewed.";
const CAUSES = /** @type {const} */ ([
  ["mistakes", "Mistakes", "var(--bad)"],
  ["leak", "Smaller choices", "var(--warn)"],
  ["luck", "Luck and others' play", "var(--link)"],
  ["unplayed", "Not played", "var(--ink-faint)"],
]);

/**
 * Writes a loss with a minus, and a negative one as the gain that it is.
 * @type {(review: Review, loss: number) => string}
 */
export const lossText = (review, loss) => (loss < 0 ? "+" : "−") + Math.abs(loss).toFixed(review.decimals);

/**
 * A bar that splits the loss by its causes.
 * @param {Review} review
 */
function showCauses(review) {
  const causes = CAUSES.filter(([key]) => Number(review.lost[key].toFixed(review.decimals)) !== 0);
  const bars = causes
    .filter(([key]) => review.lost[key] > 0)
    .map(([key, , colour]) => {
      const bar = tint(make("span", ""), colour);
      bar.style.flexGrow = String(1000 * review.lost[key]);
      return bar;
    });
  const names = causes.map(([key, name, colour]) =>
    tint(make("li", "", `${name} `, make("b", "", lossText(review, review.lost[key]))), colour),
  );
  return bars.length ? [make("div", "causes", ...bars), make("ul", "cause-names", ...names)] : [];
}

/** @param {Review} review */
function showSummary(review) {
  /** @type {(label: string, value: number) => HTMLElement} */
  const figure = (label, value) =>
    make("div", "", make("span", "label", label), make("b", "", value.toFixed(review.decimals)));
  const scored = `${review.part ?? "Final"} score`;
  return make(
    "div",
    "summary",
    make("div", "figures", figure(`${review.champion} expects`, review.curve[0].value), figure(scored, review.score)),
    make("p", "", review.summary),
    ...showCauses(review),
  );
}

/** @param {Review} review */
function showMethod({ champion, side, others, part: only }) {
  const bots = [...new Set(others.map(({ bot, stand_in }) => (stand_in ? `${bot}, standing in` : bot)))];
  return make(
    "p",
    "aside",
    only ? `Only the ${only} part is reviewed, since only it counts. ` : "",
    `The value is the score that ${side} can expect if ${champion} takes over from there`,
    bots.length ? `, against ${bots.join(" and ")}.` : ".",
  );
}

/** @type {(className: string, term: string, ...texts: string[]) => HTMLElement[]} */
function fact(className, term, order, outcome = "") {
  if (!order) return [];
  const text = className ? [make("b", "", order), outcome && sentence(outcome)] : [order];
  return [make("dt", className, term), make("dd", className, ...text)];
}

/** @type {(title: string, rows: HTMLElement[], ...tools: HTMLElement[]) => HTMLElement[]} */
const section = (title, rows, ...tools) =>
  rows.length ? [make("header", "", make("h3", "label", title), ...tools), make("ol", "findings", ...rows)] : [];

export class Findings {
  /** @type {Map<Mistake, {row: HTMLElement, card: HTMLElement, look: HTMLElement}>} */
  #mistakes = new Map();
  /** @type {Mistake | undefined} */
  #open;
  #observer = SPECTATOR;
  #review;
  #actions;

  /**
   * @param {Review} review
   * @param {Page} page
   * @param {Actions} actions
   */
  constructor(review, page, actions) {
    this.#review = review;
    this.#actions = actions;
    const mistakes = review.mistakes.map((mistake) => this.#addMistake(mistake, page.seats[mistake.seat].colour));
    const leaks = review.leaks.map(({ loss }, i) => make("li", "", this.#row(loss, [review.leak_words[i]])));
    const setbacks = review.bad_luck.map(({ loss, turn, tick, why }) =>
      make("li", "", this.#row(loss, [make("b", "", `Turn ${turn} `), why], () => actions.stopAt(tick))),
    );
    const terms = review.score_parts.map(({ name, points, detail }) => {
      const value = make("span", "points", points.toFixed(review.decimals).replace("-", "−"));
      return make("li", "", make("div", "finding", value, make("span", "", make("b", "", `${name} `), detail ?? "")));
    });
    const steps = [
      iconButton("‹", "Previous mistake", () => actions.step(false)),
      iconButton("›", "Next mistake", () => actions.step(true)),
    ];
    part("review").replaceChildren(
      page.result?.noScore ? make("p", "", CUT_SHORT) : showSummary(review),
      ...section("Mistakes, worst first", mistakes, ...steps),
      ...section("Smaller choices", leaks),
      ...section("Bad luck", setbacks),
      ...section("The score", terms),
      showMethod(review),
    );
  }

  /**
   * Opens one mistake's card, and closes the rest.
   * @param {Mistake | undefined} open
   * @param {number} observer
   */
  show(open, observer) {
    if (part("review").hidden || (open === this.#open && observer === this.#observer)) return;
    [this.#open, this.#observer] = [open, observer];
    for (const [mistake, { row, card, look }] of this.#mistakes) {
      card.hidden = mistake !== open;
      row.ariaExpanded = String(mistake === open);
      look.ariaPressed = String(observer === mistake.seat);
    }
    const item = open && this.#mistakes.get(open)?.card.parentElement;
    if (item) reveal(part("review"), item);
  }

  /** @type {(loss: number, words: (Node | string)[], action?: () => void) => HTMLElement} */
  #row(loss, words, action) {
    const cells = [make("span", "points loss", lossText(this.#review, loss)), make("span", "", ...words)];
    return Object.assign(make(action ? "button" : "div", "finding", ...cells), { onclick: action });
  }

  /** @type {(mistake: Mistake, colour: string) => HTMLElement} */
  #addMistake(mistake, colour) {
    const { turn, seat, alias, kind, place } = mistake;
    const what = kind ? `${kind}${place?.name ? ` (${place.name})` : ""}` : mistake.played;
    const title = [make("b", "", `Turn ${turn} `), make("b", "alias", `${alias} `), what];
    const row = this.#row(mistake.loss, title, () => this.#actions.open(mistake));
    const look = button(`See as ${alias}`, () => this.#actions.look(this.#observer === seat ? SPECTATOR : seat));
    const [loss, margin] = [mistake.loss, mistake.margin].map((points) => points.toFixed(this.#review.decimals));
    const { inspect, askAgain } = this.#actions;
    const tools = [look, button("Its decision", () => inspect(seat))];
    if (askAgain) tools.push(button("Ask again", () => askAgain(seat)));
    const card = make(
      "div",
      "mistake",
      make(
        "dl",
        "",
        ...fact("", "Knew", mistake.knew && sentence(mistake.knew)),
        ...fact("played", "✕ Played", mistake.played, mistake.why),
        ...fact("better", "✓ Better", mistake.better, mistake.instead),
        ...fact("", "Loss", Number(margin) ? `${loss}, give or take ${margin}.` : `${loss}.`),
        ...fact("", "", mistake.together ? "The better order gains little unless team-mates change too." : ""),
      ),
      make("div", "facts", ...tools),
    );
    card.hidden = true;
    row.ariaExpanded = "false";
    this.#mistakes.set(mistake, { row, card, look });
    return tint(make("li", "", row, card), colour);
  }
}
