// What stands before any run that the page starts: its estimate, its cap and its button.

/** @import { Call, Cap, Proposal, Quote } from "./api.js" */
import { complain, flag, make, sleep, write } from "../shell/dom.js";
import { HOW_TO_UNLOCK, watchLock } from "../shell/token.js";

/** An estimate waits for a pause in the typing. */
const PAUSE_MILLISECONDS = 300;
const LABELS = { dollars: "Cap, $", calls: "Cap, calls" };

export class Spending {
  #amount = Object.assign(make("input", "field-box"), { type: "number", name: "cap", min: "0", step: "any" });
  #unit = make("span", "", LABELS.dollars);
  #words = Object.assign(make("p", "estimate"), { role: "status" });
  #obstacle = Object.assign(make("p", "obstacle"), { role: "alert", hidden: true });
  /** @type {Quote | undefined} */
  #quote;
  /** Whether the person has typed a cap, which no estimate then replaces. */
  #typed = false;
  #unlocked = true;
  #starting = false;
  #requests = 0;
  #call;
  #propose;

  capField = make("label", "cap", this.#unit, this.#amount);
  button = make("button", "button primary");
  /** The estimate, and whatever is in the way. */
  lines = [this.#words, this.#obstacle];
  /** @type {(quote: Quote) => void} */
  onQuote = () => {};

  /**
   * @param {Call} call
   * @param {() => Proposal} propose gives the run as the form now has it
   */
  constructor(call, propose) {
    this.#call = call;
    this.#propose = propose;
    this.#amount.oninput = () => (this.#typed = true);
    // The second half of a double click would pay for a second run.
    this.button.onclick = ({ detail }) => detail < 2;
    void watchLock((unlocked) => {
      this.#unlocked = unlocked;
      this.#show();
    });
  }

  /** How many calls the run is expected to make. */
  get calls() {
    return this.#quote?.calls ?? 0;
  }

  /**
   * Has the estimate made again. A run of another kind or place cannot start on the old one, so that is forgotten.
   * @param {"edited" | "other"} change
   */
  async estimate(change) {
    const request = ++this.#requests;
    if (change === "other") this.#quote = undefined;
    this.#show();
    this.#words.classList.add("busy");
    if (change === "edited") await sleep(PAUSE_MILLISECONDS);
    if (request !== this.#requests) return;
    const quote = await this.#call("quote", this.#propose()).catch((error) => {
      if (request === this.#requests) complain(this.#obstacle, error);
    });
    if (request !== this.#requests) return;
    this.#words.classList.remove("busy");
    if (!quote) return;
    if (quote.words) this.#showCap(quote.cap);
    this.#quote = quote;
    this.#show();
    this.onQuote(quote);
  }

  /**
   * Starts the run under the cap that is showing.
   * @returns {Promise<number | undefined>} its number, unless it was refused
   */
  async start() {
    if (this.button.ariaDisabled === "true") return undefined;
    const unit = this.#quote?.cap?.unit;
    const cap = unit && this.#amount.value ? { amount: this.#amount.valueAsNumber, unit } : undefined;
    this.#starting = true;
    this.#show();
    const [outcome] = await Promise.allSettled([this.#call("start", { ...this.#propose(), cap })]);
    this.#starting = false;
    this.#show();
    if (outcome.status === "fulfilled") return outcome.value.run;
    complain(this.#obstacle, outcome.reason);
    return undefined;
  }

  /** @param {Cap | null} cap */
  #showCap(cap) {
    this.capField.hidden = !cap;
    if (!cap) return;
    if (LABELS[cap.unit] !== this.#unit.textContent) this.#typed = false;
    write(this.#unit, LABELS[cap.unit]);
    if (!this.#typed) this.#amount.value = cap.amount.toFixed(cap.unit === "dollars" ? 2 : 0);
  }

  #show() {
    const obstacle = this.#unlocked ? this.#quote?.obstacle : HOW_TO_UNLOCK;
    flag(this.#words, this.#quote ? this.#quote.words : "Estimating…");
    complain(this.#obstacle, obstacle);
    this.button.ariaDisabled = String(!this.#quote || Boolean(obstacle) || this.#starting);
  }
}
