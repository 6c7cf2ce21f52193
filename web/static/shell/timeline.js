/** @import { FeedEvent, Overview } from "./types.js" */
import { make, part, timecode, tint, write } from "./dom.js";
import { eventTime, SYMBOLS } from "./feed.js";

/** The graph's view box, and the room that keeps its lines off the edges. */
const WIDTH = 1000;
const HEIGHT = 100;
const PADDING = 8;
/** Lines differ in pattern as well as in colour, as the legend in controls.css does. */
const DASHES = ["none", "6 3", "2 3"];
/** A longer legend would not fit, and the seats' cards give the same colours. */
const MAX_LEGEND = 6;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

/** The scrubber, over the score graph and under the marks of the main events. */
export class Timeline {
  #scrubber = /** @type {HTMLInputElement} */ (part("scrubber"));
  #time = make("b", "");
  #tick = make("span", "");
  #ticks = 0;
  #pace;
  #seek;

  /**
   * @param {Overview} overview
   * @param {(tick: number) => void} seek
   */
  constructor(overview, seek) {
    this.#seek = seek;
    this.#pace = overview;
    this.#scrubber.oninput = () => seek(this.#scrubber.valueAsNumber);
    part("position").append(make("span", "", overview.turns ? "Turn " : ""), this.#time, this.#tick);
    part("legend").hidden = overview.series.length > MAX_LEGEND;
    part("legend").append(...overview.series.map(({ label, colour }) => tint(make("span", "", label), colour)));
  }

  /**
   * @param {Overview} overview
   * @param {FeedEvent[]} marks
   */
  plot({ ticks, series, graph }, marks) {
    this.#ticks = ticks;
    this.#scrubber.max = String(ticks);
    const x = (/** @type {number} */ tick) => WIDTH * this.#share(tick);
    const values = graph.flatMap((row) => row.slice(1));
    const [low, high] = [Math.min(0, ...values), Math.max(1, ...values)];
    const y = (/** @type {number} */ value) =>
      HEIGHT - PADDING - ((value - low) / (high - low)) * (HEIGHT - 2 * PADDING);
    const lines = series.flatMap(({ colour }, i) => {
      const points = graph.map((row) => `${x(row[0])},${y(row[i + 1])}`).join(" ");
      const area = `0,${y(0)} ${points} ${WIDTH},${y(0)}`;
      const dashes = DASHES[i % DASHES.length];
      return [
        shape("polygon", { points: area, fill: colour, opacity: 0.28 / Math.max(series.length, 2) }),
        shape("polyline", { points, fill: "none", stroke: colour, "stroke-width": 2, "stroke-dasharray": dashes }),
      ];
    });
    const headings = marks.filter((event) => event.tone === "heading");
    const rules = headings.map(({ tick }) =>
      shape("path", { d: `M${x(tick)} 0v${HEIGHT}`, stroke: "#fff", opacity: 0.25 }),
    );
    part("graph").replaceChildren(...rules, ...lines);
    part("marks").replaceChildren(...marks.map((event) => this.#mark(event)));
  }

  /** @param {number} time */
  show(time) {
    const tick = Math.floor(time);
    this.#scrubber.valueAsNumber = tick;
    part("unplayed").style.setProperty("--played", String(this.#share(time)));
    const { turns } = this.#pace;
    write(this.#time, timecode(tick, this.#pace));
    write(this.#tick, ` / ${timecode(this.#ticks, this.#pace)}${turns ? "" : ` · tick ${tick}`}`);
  }

  /** @param {number} tick */
  #share(tick) {
    return tick / Math.max(this.#ticks, 1);
  }

  /** @param {FeedEvent} event */
  #mark(event) {
    const mark = make("button", `mark symbol ${event.tone}`, SYMBOLS[event.tone]);
    mark.title = mark.ariaLabel = `${eventTime(event, this.#pace)} ${event.text}`;
    mark.style.left = `${100 * this.#share(event.tick)}%`;
    mark.tabIndex = -1; // the bracket keys walk the marks
    mark.onclick = () => this.#seek(event.tick);
    return mark;
  }
}
