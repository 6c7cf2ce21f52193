// The review of one side: fetching it, and keeping its curve, lists and orders in step with the playback.

/** @import { Mistake, Orders, Review, Side, Source } from "./types.js" */
/** @import { Playback } from "./playback.js" */
/** @import { Tabs } from "./tabs.js" */
import { button, make, part, tint } from "./dom.js";
import { Findings, lossText } from "./findings.js";
import { reason } from "./status.js";
import { TurnList } from "./turns.js";
import { SPECTATOR } from "./types.js";

export class Reviewer {
  /** @type {Review | undefined} */
  review;
  /** @type {Side | undefined} */
  #side;
  /** Whether reviews are wanted. Where they cost the page's own processor, somebody must ask first. */
  #wanted;
  /** The mistake that was last gone to, since a turn may have several. @type {Mistake | undefined} */
  #chosen;
  /** @type {Findings | undefined} */
  #findings;
  /** @type {TurnList | undefined} */
  #turns;
  #source;
  #playback;
  #tabs;
  #askAgain;
  #linkedSeat = SPECTATOR;

  /**
   * @param {Source} source
   * @param {Playback} playback
   * @param {Tabs} tabs
   * @param {(seat: number) => void} [askAgain]
   */
  constructor(source, playback, tabs, askAgain) {
    this.#askAgain = askAgain;
    this.#source = source;
    this.#playback = playback;
    this.#tabs = tabs;
    this.#wanted = !source.reviewsOnRequest;
    tabs.offer(["review", "turns"], false);
  }

  get #sides() {
    return this.#playback.overview.sides ?? [];
  }

  /** The review's mistakes in the order of play. */
  get #mistakes() {
    return (this.review?.mistakes ?? []).toSorted((a, b) => a.tick - b.tick);
  }

  /** The turn that the playhead is in, if it is one of the review's. */
  get #turn() {
    const curve = this.review?.curve ?? [];
    const index = curve.findLastIndex(({ tick }) => tick <= this.#playback.tick);
    return index < curve.length - 1 ? curve[index]?.turn : undefined;
  }

  get #mistake() {
    const { observer } = this.#playback;
    const turn = this.#turn;
    const here = this.#mistakes.filter((mistake) => mistake.turn === turn);
    const own = here.find(({ seat }) => seat === observer);
    return own ?? here.find((mistake) => mistake === this.#chosen) ?? here[0];
  }

  /**
   * The seat of most interest at the playhead: one that made a mistake there, or else the last, or the review's own.
   * @param {number} last
   */
  usualSeat(last) {
    return this.#mistake?.seat ?? (last === SPECTATOR ? (this.review?.seat ?? this.#side?.seats[0] ?? 0) : last);
  }

  /** Offers the review, once the episode is over and its first frame is up. */
  begin() {
    if (!this.#sides.length) return;
    this.#tabs.offer(["review", "turns"], true);
    const { observer } = this.#playback;
    if (this.#wanted && observer === SPECTATOR) this.#tabs.suggest("review");
    const side = this.#sides.find(({ seats }) => seats.includes(observer)) ?? this.#sides.find(({ first }) => first);
    void this.#choose(side ?? this.#sides[0]);
  }

  /** Opens the review, and has it made if it has not been. */
  request() {
    if (!this.#side) return;
    if (this.#tabs.current !== "turns") this.#tabs.pick("review");
    if (this.#wanted) return;
    this.#wanted = true;
    this.#playback.setLooping(false);
    void this.#choose(this.#side);
  }

  nextSide() {
    if (this.#side) this.#switchTo(this.#sides[(this.#sides.indexOf(this.#side) + 1) % this.#sides.length]);
  }

  /** @param {boolean} onward */
  stepMistake(onward) {
    this.request();
    const [mistakes, { tick, playing }] = [this.#mistakes, this.#playback];
    const here = this.#mistake;
    const to =
      here?.tick === tick && !playing
        ? mistakes[mistakes.indexOf(here) + (onward ? 1 : -1)]
        : onward
          ? mistakes.find((mistake) => mistake.tick >= tick)
          : mistakes.findLast((mistake) => mistake.tick <= tick);
    if (to) this.#goTo(to);
  }

  /**
   * Follows the playback.
   * @returns {Orders | undefined} what to draw on the board
   */
  show() {
    const { review } = this;
    if (!review) return undefined;
    const { observer, playing, overview } = this.#playback;
    const [turn, mistake] = [this.#turn, this.#mistake];
    this.#findings?.show(mistake, observer);
    this.#turns?.show(turn);
    if (playing || turn === undefined || !["review", "turns"].includes(this.#tabs.current)) return undefined;
    // A seat's own picture shows no other seat's orders.
    const visible = (/** @type {{seat: number}} */ { seat }) => observer === SPECTATOR || observer === seat;
    if (mistake && visible(mistake)) {
      return {
        title: `${mistake.alias}, turn ${turn}: ${lossText(review, mistake.loss)}`,
        moves: [
          { ...mistake.played_move, role: "played", label: "Played", order: mistake.played },
          { ...mistake.better_move, role: "better", label: "Better", order: mistake.better },
        ],
      };
    }
    const moves = review.turns
      .filter((account) => account.turn === turn && visible(account) && (account.path || account.target))
      .map((account) => ({ ...account, label: overview.seats[account.seat].alias }));
    return this.#tabs.current === "turns" && moves.length ? { title: `Turn ${turn}`, moves } : undefined;
  }

  /** @param {Mistake} mistake */
  #goTo(mistake) {
    this.#chosen = mistake;
    if (![SPECTATOR, mistake.seat].includes(this.#playback.observer)) this.#playback.look(mistake.seat);
    this.#playback.stopAt(mistake.tick);
  }

  /** @param {Side} side */
  #switchTo(side) {
    if (side === this.#side) return;
    if (!side.seats.includes(this.#playback.observer)) this.#playback.look(SPECTATOR);
    void this.#choose(side);
  }

  /** @type {(side: Side) => string} */
  #nameOf({ name, seats }) {
    return name || (seats.length > 1 ? "the team" : this.#playback.overview.seats[seats[0]].alias);
  }

  /** @param {Side} side */
  async #choose(side) {
    this.#side = side;
    this.#showSides();
    this.#set(undefined);
    if (!this.#wanted) {
      const what = "Find where the points were lost, and what would have been better. It runs in this browser.";
      this.#say(what, "Review this episode", () => this.request());
      return;
    }
    this.#say(`Reviewing ${this.#nameOf(side)}…`);
    try {
      const review = await this.#source.review(side.seats[0]);
      if (side === this.#side) this.#set(review);
    } catch (error) {
      if (side === this.#side) this.#say(reason(error), "Try again", () => void this.#choose(side));
    }
  }

  #showSides() {
    const list = part("sides");
    if (!list.children.length && this.#sides.length > 1) {
      const choices = this.#sides.map((side) => {
        const choice = button(this.#nameOf(side), () => this.#switchTo(side));
        return tint(choice, this.#playback.overview.seats[side.seats[0]].colour);
      });
      list.append(...choices);
    }
    [...list.children].forEach((choice, i) => (choice.ariaPressed = String(this.#sides[i] === this.#side)));
  }

  /** @type {(words: string, label?: string, action?: () => void) => void} */
  #say(words, label = "", action = undefined) {
    for (const section of [part("review"), part("turns")]) {
      const message = Object.assign(make("p", action ? "message" : "message busy", words), { role: "status" });
      section.replaceChildren(message, ...(action ? [button(label, action)] : []));
    }
  }

  /** @param {Review | undefined} review */
  #set(review) {
    const playback = this.#playback;
    const { overview } = playback;
    const open = (/** @type {Mistake} */ mistake) => {
      this.#tabs.pick("review");
      this.#goTo(mistake);
    };
    this.review = review;
    this.#findings =
      review &&
      new Findings(review, overview, {
        open,
        stopAt: (tick) => playback.stopAt(tick),
        step: (onward) => this.stepMistake(onward),
        look: (seat) => playback.look(seat),
        askAgain: this.#askAgain,
        inspect: (seat) => {
          playback.look(seat);
          this.#tabs.pick("inspector");
        },
      });
    this.#turns = review && new TurnList(review, overview, (tick) => playback.stopAt(tick));
    // A curve ends on the score, which an episode that was cut short does not have.
    const played = review && overview.result?.noScore ? { ...review, curve: review.curve.slice(0, -1) } : review;
    playback.timeline.plotReview(played?.curve.length ? played : undefined, open);
    if (review) this.followLink(this.#linkedSeat);
    playback.redraw();
  }

  /**
   * A link to a seat's mistake opens its card, and one to another side's seat has that side reviewed. A person who has
   * chosen a seat since keeps the tab that they are reading.
   * @param {number} seat the link's
   */
  followLink(seat) {
    this.#linkedSeat = seat;
    const { observer, tick, playing } = this.#playback;
    const side = this.#sides.find(({ seats }) => seats.includes(observer));
    if (side && this.#side && side !== this.#side) void this.#choose(side);
    const mistake = this.#mistake;
    if (mistake?.tick === tick && mistake.seat === seat && seat === observer && !playing) this.#tabs.suggest("review");
  }
}
