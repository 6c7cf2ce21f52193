/** @import { FeedEvent, Mistake, Overview, Review } from "./types.js" */
import { make, part, timecode, tint, write } from "./dom.js";
import { eventTime, SYMBOLS } from "./feed.js";
import { lossText } from "./findings.js";

/** The graph's view box, and the room that keeps its lines off the edges. */
const WIDTH = 1000;
const HEIGHT = 100;
const PADDING = 12;
/** Lines differ in pattern as well as in colour, as the legend in controls.css does. */
const DASHES = ["none", "6 3", "2 3"];
/** A longer legend would not fit, and the seats' cards give the same colours. */
const MAX_LEGEND = 6;
/** The value curve spans at least this share of the range of scores, so that noise looks small. */
const MIN_SPAN = 0.2;
/** Marks keep this many pixels apart, so that each can be read and tapped. */
const MARK_PIXELS = 24;
/** Where marks crowd, the tones that come first here are kept. */
const TONES = ["heading", "fallback", "bad", "good", "plain", "speech"];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

/** @type {(low: number, high: number) => (value: number) => number} */
const heights = (low, high) => (value) => HEIGHT - PADDING - ((value - low) / (high - low)) * (HEIGHT - 2 * PADDING);

/**
 * Hides each button that would overlap an earlier one.
 * @param {HTMLElement[]} buttons
 * @param {number} width of the timeline
 */
function thin(buttons, width) {
  /** @type {number[]} */
  const taken = [];
  for (const button of buttons) {
    const x = (parseFloat(button.style.left) * width) / 100;
    button.hidden = taken.some((other) => Math.abs(other - x) < MARK_PIXELS);
    if (!button.hidden) taken.push(x);
  }
}

/** The scrubber, over the score graph and the value curve, and under the marks of the main events. */
export class Timeline {
  #scrubber = /** @type {HTMLInputElement} */ (part("scrubber"));
  #time = make("b", "");
  #tick = make("span", "");
  #value = tint(make("span", "value"), "var(--ink)");
  #ticks = 0;
  /** The buttons of the events and of the mistakes, each list with the most important first. */
  #buttons = { marks: /** @type {HTMLElement[]} */ ([]), mistakes: /** @type {HTMLElement[]} */ ([]) };
  /** @type {Review | undefined} */
  #review;
  #pace;
  #playback;

  /**
   * @param {Overview} overview
   * @param {{seek: (tick: number) => void, stopAt: (tick: number) => void}} playback
   */
  constructor(overview, playback) {
    this.#playback = playback;
    this.#pace = overview;
    this.#scrubber.oninput = () => playback.seek(this.#scrubber.valueAsNumber);
    part("position").append(make("span", "", overview.turns ? "Turn " : ""), this.#time, this.#tick);
    const series = overview.series.length > MAX_LEGEND ? [] : overview.series;
    part("legend").append(...series.map(({ label, colour }) => tint(make("span", "", label), colour)), this.#value);
    this.#value.hidden = true;
    new ResizeObserver(() => this.#thin()).observe(part("track"));
  }

  /**
   * @param {Overview} overview
   * @param {FeedEvent[]} marks
   */
  plot({ ticks, series, graph, counted, overlays = [] }, marks) {
    this.#ticks = ticks;
    this.#scrubber.max = String(ticks);
    const values = graph.flatMap((row) => row.slice(1));
    const y = heights(Math.min(0, ...values), Math.max(1, ...values));
    const lines = series.flatMap(({ colour }, i) => {
      const points = graph.map((row) => `${this.#x(row[0])},${y(row[i + 1])}`).join(" ");
      const area = `0,${y(0)} ${points} ${WIDTH},${y(0)}`;
      const dashes = DASHES[i % DASHES.length];
      return [
        shape("polygon", { points: area, fill: colour, opacity: 0.28 / Math.max(series.length, 2) }),
        tint(shape("polyline", { points, fill: "none", "stroke-width": 2, "stroke-dasharray": dashes }), colour),
      ];
    });
    const headings = marks.filter((event) => event.tone === "heading");
    const rules = headings.map(({ tick }) =>
      shape("path", { d: `M${this.#x(tick)} 0v${HEIGHT}`, stroke: "currentcolor", opacity: 0.25 }),
    );
    part("graph").replaceChildren(...rules, ...lines);

    part("uncounted").hidden = !counted;
    part("uncounted").style.setProperty("--from", String(this.#share(counted?.from ?? 0)));
    part("uncounted").style.setProperty("--to", String(this.#share(counted?.to ?? 0)));

    const ranked = marks.toSorted((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone));
    this.#buttons.marks = [
      ...overlays.map(({ tick, title }) => this.#button("mark symbol orders", "★", tick, title, "stopAt")),
      ...ranked.map((event) => {
        const title = `${eventTime(event, this.#pace)} ${event.text}`;
        return this.#button(`mark symbol ${event.tone}`, SYMBOLS[event.tone], event.tick, title, "seek");
      }),
    ];
    const left = (/** @type {HTMLElement} */ mark) => parseFloat(mark.style.left);
    part("marks").replaceChildren(...this.#buttons.marks.toSorted((a, b) => left(a) - left(b)));
    this.#thin();
  }

  /**
   * Draws a review's value curve, with its mistakes on it.
   * @param {Review | undefined} review undefined clears them
   * @param {(mistake: Mistake) => void} open
   */
  plotReview(review, open) {
    this.#review = review;
    part("track").classList.toggle("reviewed", Boolean(review));
    this.#value.hidden = !review;
    for (const id of ["curve", "blunders"]) part(id).replaceChildren();
    if (!review) return;
    const { curve, mistakes, decimals, min_score: least, max_score: most } = review;
    const values = curve.map(({ value }) => value);
    const span = Math.max(Math.max(...values) - Math.min(...values), MIN_SPAN * (most - least)) || 1;
    const high = Math.min((Math.max(...values) + Math.min(...values) + span) / 2, most);
    const low = Math.max(high - span, Math.min(least, ...values));
    const y = heights(low, low + span);
    const points = curve.map(({ tick, value }) => `${this.#x(tick)},${y(value)}`);
    const [start, end] = [curve[0], curve[curve.length - 1]].map(({ tick }) => `${this.#x(tick)},${HEIGHT}`);
    const opening = (/** @type {Mistake} */ { turn }) => curve.findIndex((point) => point.turn === turn);
    part("curve").append(
      shape("polygon", { class: "under", points: [start, ...points, end].join(" ") }),
      shape("polyline", { points: points.join(" ") }),
      ...mistakes.map(opening).map((i) => shape("polyline", { class: "drop", points: `${points.slice(i, i + 2)}` })),
    );
    this.#buttons.mistakes = mistakes.map((mistake) => {
      const title = `Turn ${mistake.turn}, ${mistake.alias}: ${lossText(review, mistake.loss)}`;
      const dot = this.#button("blunder", "", mistake.tick, title, "stopAt");
      dot.onclick = () => open(mistake);
      dot.style.top = `${y(curve[opening(mistake)].value)}%`;
      dot.style.setProperty("--weight", String(mistake.loss / mistakes[0].loss));
      return dot;
    });
    const scale = [low + span, low].map((value) => make("span", "scale", value.toFixed(decimals)));
    part("blunders").append(...scale, ...this.#buttons.mistakes);
    this.#thin();
  }

  /** @param {number} time */
  show(time) {
    const tick = Math.floor(time);
    this.#scrubber.valueAsNumber = tick;
    part("unplayed").style.setProperty("--played", String(this.#share(time)));
    const { turns } = this.#pace;
    write(this.#time, timecode(tick, this.#pace));
    write(this.#tick, ` / ${timecode(this.#ticks, this.#pace)}${turns ? "" : ` · tick ${tick}`}`);
    if (!this.#review) return;
    const { curve, side, decimals } = this.#review;
    const { value } = curve.findLast((point) => point.tick <= tick) ?? curve[0];
    write(this.#value, `Value to ${side} ${value.toFixed(decimals)}`);
  }

  #thin() {
    for (const buttons of Object.values(this.#buttons)) thin(buttons, part("track").clientWidth);
  }

  /** @param {number} tick */
  #share(tick) {
    return tick / Math.max(this.#ticks, 1);
  }

  /** @param {number} tick */
  #x(tick) {
    return WIDTH * this.#share(tick);
  }

  /** @type {(className: string, symbol: string, tick: number, title: string, go: "seek" | "stopAt") => HTMLElement} */
  #button(className, symbol, tick, title, go) {
    const mark = make("button", className, symbol);
    mark.title = mark.ariaLabel = title;
    mark.style.left = `${100 * this.#share(tick)}%`;
    mark.tabIndex = -1; // Keys of their own walk the marks and the mistakes.
    mark.onclick = () => this.#playback[go](tick);
    return mark;
  }
}
