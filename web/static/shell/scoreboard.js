/** @import { Frame, Score } from "./types.js" */
import { make, part, tint, write } from "./dom.js";

/** @param {Score} score */
function showScore({ label, detail, value, colour, fill }) {
  const parts = Object.entries({ label, detail, value }).map(([name, text]) => make("span", `score-${name}`, text));
  const root = tint(make("div", "score", ...parts), colour);
  root.style.setProperty("--fill", String(fill));
  return root;
}

/** The clock, with half of the scores on each side of it. */
export class Scoreboard {
  #shown = "";

  /** @param {Frame} frame */
  show({ clock, phase, scores = [] }) {
    write(part("clock"), clock);
    write(part("phase"), phase);
    const showing = JSON.stringify(scores);
    if (showing === this.#shown) return;
    this.#shown = showing;
    const [sides, half] = [scores.map(showScore), Math.ceil(scores.length / 2)];
    part("scoreboard").replaceChildren(...sides.slice(0, half), part("timer"), ...sides.slice(half));
  }
}
