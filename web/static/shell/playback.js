/** @import { Frame, Moment, Overview, Verification, Source } from "./types.js" */
import { flag, part, sleep } from "./dom.js";
import { Feed, knownTo } from "./feed.js";
import { FrameStore } from "./frames.js";
import { backOff } from "./status.js";
import { Timeline } from "./timeline.js";
import { SPECTATOR } from "./types.js";

/** Play shows about this many frames a second at most, and eases between them. */
const FRAME_RATE = 30;
const END_CARD_SECONDS = 8;
/** A longer gap between animation callbacks means a hidden tab, not play to catch up on. */
const MAX_GAP_SECONDS = 0.25;
const POLL_MILLISECONDS = 250;
/** Verifying and reviewing wait until the first picture is up, since they compete with it. */
const VERIFY_DELAY_MILLISECONDS = 50;
/** A live episode that has stood still for this long says so. */
const WAITING_SECONDS = 1.5;

/**
 * An order first shows in the frame after the tick on which it was given. This puts it on that tick's cards.
 * @type {(moment: Moment) => Moment}
 */
function withNewOrders(moment) {
  const { frame, next } = moment;
  if (next.tick !== frame.tick + 1) return moment;
  const cards = frame.cards.map((card, seat) => {
    const { order = card.order, note } = next.cards[seat];
    return { ...card, order, note };
  });
  return { ...moment, frame: { ...frame, cards } };
}

/** Plays an episode, finished or live, on the screen. */
export class Playback {
  playing = true;
  looping = false;
  speed = 1;
  /** Called with each frame that is drawn. @type {(frame: Frame) => void} */
  onFrame = () => {};
  /** Called when a live episode has gone on, and once when it is over and its replay has proved sound. */
  onPlayed = () => {};
  onVerified = () => {};
  #time = 0;
  #speedUp = 1;
  #secondsAtEnd = 0;
  /** Whether the playhead has moved since the last picture. */
  #stale = true;
  /** Whether the last picture was drawn before the following frame had come. */
  #partial = false;
  #retrying = false;
  /** @type {Verification} */
  #verification = {};
  #source;
  #screen;
  #store;
  #feed;

  /**
   * @param {Source} source
   * @param {Overview} overview
   * @param {import("./screen.js").Screen} screen
   */
  constructor(source, overview, screen) {
    const seek = (/** @type {number} */ tick) => this.seek(tick);
    this.#source = source;
    this.#screen = screen;
    this.#store = new FrameStore(source, SPECTATOR);
    this.#feed = new Feed(overview, seek);
    this.timeline = new Timeline(overview, this);
    this.overview = overview;
    this.setLooping(Boolean(source.loops));
    this.#plot();
  }

  get tick() {
    return Math.floor(this.#time);
  }

  get observer() {
    return this.#store.observer;
  }

  /** The events on the timeline. */
  get marks() {
    return knownTo(this.overview.events, this.observer).filter((event) => event.mark);
  }

  /** Draws the first frame, and then keeps the episode running. */
  async start() {
    while (this.#stale) {
      if (!(await this.#store.fill(this.#time, 1, this.overview.ticks))) await sleep(0);
      this.#render();
    }
    let before = performance.now();
    const animate = (/** @type {number} */ now) => {
      if (this.playing) this.#advance(Math.max(0, Math.min((now - before) / 1000, MAX_GAP_SECONDS)));
      before = now;
      this.#refresh();
      requestAnimationFrame(animate);
    };
    requestAnimationFrame(animate);
    void this.#followLive().then(() => this.#verify());
  }

  /** @param {number} tick */
  seek(tick) {
    this.#time = Math.max(0, Math.min(tick, this.overview.ticks));
    this.#secondsAtEnd = 0;
    this.redraw();
  }

  redraw() {
    this.#stale = true;
    this.#refresh();
  }

  /** @param {number} tick */
  stopAt(tick) {
    this.setPlaying(false);
    this.seek(tick);
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    this.playing = playing;
    part("play").ariaLabel = playing ? "Pause" : "Play";
    this.seek(playing && this.#ended ? this.#start : this.tick);
  }

  /** @param {boolean} looping */
  setLooping(looping) {
    this.looping = looping;
    part("loop").ariaPressed = String(looping);
  }

  /** @param {number} observer a seat, or anything else for the spectator */
  look(observer) {
    this.#store = new FrameStore(this.#source, observer in this.overview.seats ? observer : SPECTATOR);
    this.#feed.clear();
    this.#plot();
    this.#refresh();
  }

  get #start() {
    return this.overview.counted?.from ?? 0;
  }

  get #ended() {
    return this.overview.result !== null && this.#time >= this.overview.ticks;
  }

  get #ticksPerSecond() {
    return this.overview.ticksPerSecond * this.speed * this.#speedUp;
  }

  get #stride() {
    return this.playing && this.#time < this.overview.ticks ? Math.ceil(this.#ticksPerSecond / FRAME_RATE) : 1;
  }

  /** @param {number} seconds */
  #advance(seconds) {
    this.#secondsAtEnd = this.#time < this.overview.ticks ? 0 : this.#secondsAtEnd + seconds;
    part("waiting-flag").hidden = this.#ended || this.#secondsAtEnd < WAITING_SECONDS;
    if (this.#ended) {
      if (!this.looping) this.setPlaying(false);
      else if (this.#secondsAtEnd > END_CARD_SECONDS) this.seek(this.#start);
    } else if (!this.#stale && this.#time < this.overview.ticks) {
      this.#time = Math.min(this.#time + seconds * this.#ticksPerSecond, this.overview.ticks);
      this.#stale = true;
    }
  }

  /** Draws the playhead's moment if it is at hand, and fetches what is needed next. */
  #refresh() {
    this.#render();
    if (this.#retrying) return;
    this.#store.fill(this.#time, this.#stride, this.overview.ticks).then(
      (arrived) => arrived && this.#arrived(),
      (error) => this.#wait(error),
    );
  }

  #arrived() {
    flag(part("warning"), this.#verification.warning);
    if (this.#stale || this.#partial) this.redraw();
  }

  /** @param {unknown} error */
  async #wait(error) {
    this.#retrying = true;
    await backOff(error);
    this.#retrying = false;
  }

  #render() {
    const moment = this.#stale && this.#store.moment(this.#time, this.#stride);
    if (!moment) return;
    this.#stale = false;
    this.#speedUp = moment.frame.speedUp ?? 1;
    this.#partial = moment.next === moment.frame && moment.frame.tick < this.overview.ticks;
    // A game of turns that is playing shows each order together with its result.
    const deciding = !this.playing || this.observer !== SPECTATOR;
    const shown = deciding ? withNewOrders(moment) : moment;
    this.#screen.show(shown, this.observer);
    this.#screen.showEnding(this.#ended ? this.overview.result : null, this.#verification.story);
    this.#feed.show(this.tick);
    this.timeline.show(this.#time);
    const { counted } = this.overview;
    const counts = counted && counted.from <= this.tick && this.tick <= counted.to;
    flag(part("part-flag"), counts ? counted.inside : counted?.outside);
    part("part-flag").classList.toggle("uncounted", !counts);
    this.onFrame(shown.frame);
  }

  #plot() {
    this.#feed.extend(knownTo(this.overview.events, this.observer));
    this.timeline.plot(this.overview, this.marks);
    flag(part("warning"), this.#verification.warning);
    part("live").hidden = this.overview.result !== null;
    part("loop").hidden = this.overview.result === null;
    this.#stale = true;
  }

  async #followLive() {
    while (this.overview.result === null) {
      await sleep(POLL_MILLISECONDS);
      const latest = await this.#source.overview().catch(backOff);
      if (!latest) continue;
      flag(part("warning"), "");
      if (latest.ticks === this.overview.ticks && !latest.result) continue;
      this.#secondsAtEnd = 0;
      // Until now, tick 0 may have been withheld.
      const opening = this.overview.ticks === 0;
      this.overview = latest;
      if (opening) this.look(this.observer);
      this.onPlayed();
      this.#plot();
    }
  }

  async #verify() {
    await sleep(VERIFY_DELAY_MILLISECONDS);
    this.#verification = await this.#source
      .verification()
      .catch(() => ({ warning: "This replay could not be verified." }));
    this.#plot();
    if (!this.#verification.warning) this.onVerified();
  }
}
