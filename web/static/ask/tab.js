// The Ask again tab: which seat and turn it is at, kept in step with the playback.

/** @import { Asker, AskerContext, Frame } from "../shell/types.js" */
/** @import { Turn } from "./api.js" */
/** @import { CreateOrder } from "./own.js" */
import { button, complain, iconButton, make, part, sleep, tint } from "../shell/dom.js";
import { writeLink } from "../shell/link.js";
import { SPECTATOR } from "../shell/types.js";
import { connect } from "./api.js";
import { PositionForm } from "./position.js";

/** A position takes roll-outs, so one is fetched only once the playhead has rested on it. */
const REST_MILLISECONDS = 120;

/** @implements {Asker} */
class AskTab {
  #seats = Object.assign(make("select", "button"), { name: "seat", ariaLabel: "Seat" });
  #turns = Object.assign(make("select", "button"), { name: "turn", ariaLabel: "Turn" });
  #steps = [iconButton("‹", "Previous turn", () => this.#step(-1)), iconButton("›", "Next turn", () => this.#step(1))];
  #together = Object.assign(make("input", ""), { type: "checkbox", name: "together" });
  #mates = make("label", "choice mates", this.#together, "Value answers with the champion playing for team-mates too");
  #message = Object.assign(make("p", "message"), { role: "status" });
  #retry = Object.assign(
    button("Try again", () => this.open(this.#seat)),
    { hidden: true },
  );
  /** Each seat's decisions, once they are known. @type {Map<number, Turn[]>} */
  #decisions = new Map();
  #seat = SPECTATOR;
  #observer = SPECTATOR;
  #isOpen = false;
  /** The place that is on show or on its way, and the seat and turn for which #together has been set. */
  #wanted = "";
  #decided = "";
  /** @type {PositionForm | undefined} */
  #form;
  /** @type {Frame | undefined} */
  #frame;
  #context;
  #call;
  #createOrder;

  /**
   * @param {AskerContext} context
   * @param {CreateOrder | undefined} createOrder
   */
  constructor(context, createOrder) {
    const { playback, screen } = context;
    this.#context = context;
    this.#createOrder = createOrder;
    this.#call = connect(playback.overview.edition ?? "");
    this.#seats.append(...playback.overview.seats.map(({ alias }) => new Option(alias)));
    this.#seats.onchange = () => this.open(this.#seats.selectedIndex);
    this.#turns.onchange = () => playback.stopAt(this.#own[this.#turns.selectedIndex].tick);
    part("ask").append(make("header", "", this.#seats, this.#turns, ...this.#steps));
    part("ask").append(this.#mates, this.#message, this.#retry);
    this.#mates.hidden = true;
    this.#together.onchange = () => playback.redraw();
    part("board").addEventListener("click", ({ offsetX: x, offsetY: y, detail }) => {
      const [form, place] = [this.#current, screen.painter.locate?.({ x, y })];
      if (!form?.takesClicks || !place || detail > 1) return;
      if (this.#frame?.tick === form.position.tick) form.own.point(place, this.#frame.board);
      else playback.stopAt(form.position.tick);
    });
  }

  get #own() {
    return this.#decisions.get(this.#seat) ?? [];
  }

  /** The seat's latest decision at the playhead, or else its first. */
  get #index() {
    return Math.max(
      this.#own.findLastIndex(({ tick }) => tick <= this.#context.playback.tick),
      0,
    );
  }

  /** The form, if it is on show and at the playhead's decision. */
  get #current() {
    const position = this.#form?.position;
    const here = this.#isOpen && position?.seat === this.#seat && position.turn === this.#own[this.#index]?.turn;
    return here && position.together === this.#together.checked ? this.#form : undefined;
  }

  /** @param {number} seat */
  async open(seat) {
    const { playback, tabs } = this.#context;
    [this.#seat, this.#isOpen, this.#wanted] = [seat, true, ""];
    if (![SPECTATOR, seat].includes(playback.observer)) playback.look(seat);
    this.#observer = playback.observer;
    const { alias, colour } = playback.overview.seats[seat];
    this.#seats.selectedIndex = seat;
    tint(part("ask"), colour);
    this.#listTurns();
    playback.setPlaying(false);
    tabs.pick("ask");
    if (!this.#decisions.has(seat)) {
      this.#say(`Finding ${alias}'s decisions…`);
      const turns = await this.#call("turns", { seat }).catch((error) => this.#fail(error));
      if (turns) this.#decisions.set(seat, turns);
      if (!turns || seat !== this.#seat) return;
      this.#listTurns();
    }
    if (this.#own.length) playback.stopAt(this.#own[this.#index].tick);
    else this.#fail(`${alias} is never asked for an order or a plan in this episode`);
  }

  /** @param {Frame} frame */
  show(frame) {
    const { playback, tabs, usualSeat } = this.#context;
    const { observer, playing, tick } = playback;
    this.#frame = frame;
    if (tabs.current !== "ask") return this.#close();
    if (!this.#isOpen || (observer !== this.#observer && observer !== SPECTATOR)) {
      // This frame is still being drawn, and opening moves the playhead.
      [this.#isOpen, this.#observer] = [true, observer];
      queueMicrotask(() => this.open(observer === SPECTATOR ? usualSeat(this.#seat) : observer));
      return undefined;
    }
    this.#observer = observer;
    const [own, index] = [this.#own, this.#index];
    this.#turns.selectedIndex = index;
    this.#steps.forEach((step, onward) => (step.ariaDisabled = String(!own[index + (onward ? 1 : -1)])));
    this.#form?.node.toggleAttribute("inert", !this.#current);
    if (playing || !own.length) return undefined;
    void this.#fetch(own[index]);
    // A seat may sit out many turns, through which its last answers would make no sense.
    const length = Math.min(...own.slice(1).map((turn, i) => turn.tick - own[i].tick));
    return tick >= own[index].tick && tick < own[index].tick + length ? this.#current?.answers.orders : undefined;
  }

  #close() {
    if (this.#isOpen) writeLink(this.#context.playback.tick, this.#context.playback.observer);
    [this.#isOpen, this.#wanted] = [false, ""];
    return undefined;
  }

  #listTurns() {
    this.#turns.replaceChildren(...this.#own.map(({ turn }) => new Option(`Turn ${turn}`)));
    for (const control of [this.#turns, ...this.#steps]) control.hidden = !this.#own.length;
  }

  /** @param {number} by */
  #step(by) {
    const to = this.#own[this.#index + by];
    if (to) this.#context.playback.stopAt(to.tick);
  }

  /** @param {Turn} decision */
  async #fetch({ turn, tick }) {
    const { playback, needsMates } = this.#context;
    const seat = this.#seat;
    if (this.#decided !== `${seat} ${turn}`) this.#together.checked = needsMates(seat, turn);
    this.#decided = `${seat} ${turn}`;
    const together = this.#together.checked;
    const wanted = `${seat} ${turn} ${together}`;
    if (wanted === this.#wanted) return;
    const moving = this.#wanted !== "";
    this.#wanted = wanted;
    if (!this.#form) this.#say("Valuing the order played and the champion's…");
    if (moving) await sleep(REST_MILLISECONDS);
    if (wanted !== this.#wanted) return;
    writeLink(tick, playback.observer, seat);
    try {
      const position = await this.#call("position", { seat, turn, together });
      if (wanted !== this.#wanted) return;
      this.#form?.moveTo(position);
      this.#form ??= this.#createForm(position);
      const side = playback.overview.sides?.find(({ seats }) => seats.includes(seat));
      this.#mates.hidden = position.question.kind === "plan" || !side || side.seats.length < 2;
      this.#message.hidden = this.#retry.hidden = true;
      this.#form.node.hidden = false;
      playback.redraw();
    } catch (error) {
      if (wanted === this.#wanted) this.#fail(error);
    }
  }

  /** @param {import("./api.js").Position} position */
  #createForm(position) {
    const { playback } = this.#context;
    const host = {
      call: this.#call,
      edition: playback.overview.edition ?? "",
      createOrder: this.#createOrder,
      redraw: () => queueMicrotask(() => playback.redraw()),
      showPosition: () => this.#step(0),
    };
    const form = new PositionForm(host, position);
    part("ask").append(form.node);
    return form;
  }

  /** @param {string} words */
  #say(words) {
    Object.assign(this.#message, { className: "message busy", textContent: words, hidden: Boolean(this.#form) });
    this.#retry.hidden = true;
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#message.className = "message obstacle";
    complain(this.#message, error);
    this.#retry.hidden = !(error instanceof Error);
    if (this.#form) this.#form.node.hidden = true;
  }
}

/**
 * Loads the tab's styles and the game's controls.
 * @param {AskerContext} context
 * @returns {Promise<Asker>}
 */
export async function createAsker(context) {
  const styles = Object.assign(make("link", ""), { rel: "stylesheet", href: "ask/ask.css" });
  const styled = new Promise((resolve) => (styles.onload = styles.onerror = resolve));
  document.head.append(styles);
  const { createOrder } = await import(`../games/${context.playback.overview.game}/controls.js`);
  await styled;
  return new AskTab(context, createOrder);
}
