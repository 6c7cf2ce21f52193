/** @import { Frame } from "./types.js" */
import { make, part, tint, write } from "./dom.js";

function createSide() {
  const label = make("span", "score-label");
  const detail = make("span", "score-detail");
  const value = make("span", "score-value");
  return { label, detail, value, root: make("div", "score", label, detail, value) };
}

/** The clock, and a score on each side of it. */
export class Scoreboard {
  #sides = [createSide(), createSide()];

  constructor() {
    part("timer").before(this.#sides[0].root);
    part("timer").after(this.#sides[1].root);
  }

  /** @param {Frame} frame */
  show(frame) {
    write(part("clock"), frame.clock);
    write(part("phase"), frame.phase);
    frame.scores.forEach((score, i) => {
      const side = this.#sides[i];
      write(side.label, score.label);
      write(side.detail, score.detail);
      write(side.value, score.value);
      tint(side.root, score.colour).style.setProperty("--fill", String(score.fill));
    });
  }
}
