// The strategy, and the form that asks a model with it.

/** @import { Call, Position, Strategy } from "./api.js" */
import { button, make, write } from "../shell/dom.js";
import { keep, recall } from "../shell/kept.js";
import { placeOf } from "./api.js";
import { Spending } from "./spending.js";

const USUAL_TIMES = 5;

/** @typedef {{started: () => void, playOn: () => void, save: () => void}} Actions */

export class Editor {
  #text = Object.assign(make("textarea", "field-box"), { name: "strategy", ariaLabel: "Strategy", spellcheck: false });
  #model = Object.assign(make("input", "field-box"), { name: "model", spellcheck: false, autocomplete: "off" });
  #models = Object.assign(make("datalist", ""), { id: "ask-models" });
  #times = Object.assign(make("input", "field-box"), { name: "times", type: "number", min: "1" });
  #source = make("span", "source");
  #revert = button("Revert", () => this.load({ ...this.strategy, text: this.#position.starting.text }));
  #position;
  #spending;

  node = Object.assign(make("form", "editor"), { noValidate: true });

  /**
   * @param {Call} call
   * @param {Position} position
   * @param {Actions} actions
   */
  constructor(call, position, actions) {
    this.#position = position;
    this.#spending = new Spending(call, () => ({
      ...placeOf(this.#position),
      ask: { ...this.strategy, times: Math.trunc(this.#times.valueAsNumber) || 0 },
    }));
    const { capField, button: ask, lines } = this.#spending;
    Object.assign(ask, { id: "ask-button", textContent: "Ask", title: "Ask the model (Ctrl+Enter)" });
    this.#model.setAttribute("list", this.#models.id);
    this.#times.value = String(recall("times") ?? USUAL_TIMES);
    const tools = [this.#revert, button("Save…", actions.save), button("Play on…", actions.playOn)];
    for (const tool of tools) Object.assign(tool, { type: "button", className: "button small" });
    const model = make("label", "model", "Model", this.#model, this.#models);
    this.node.append(
      make("div", "tools", this.#source, ...tools),
      this.#text,
      make("div", "settings", model, make("label", "times", "Times", this.#times), capField, ask),
      ...lines,
    );
    for (const field of [this.#text, this.#model, this.#times]) field.oninput = () => this.#edited();
    this.node.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      const asks = event.ctrlKey || event.metaKey;
      // Enter must not spend when it picks a model from the list, or again and again when it is held down.
      if (asks || event.target === this.#model || (event.repeat && event.target !== this.#text)) event.preventDefault();
      if (asks && !event.repeat) this.node.requestSubmit();
    };
    this.node.onsubmit = async (event) => {
      event.preventDefault();
      if (await this.#spending.start()) actions.started();
    };
    this.#begin();
  }

  /** @returns {Strategy} */
  get strategy() {
    return { text: this.#text.value, model: this.#model.value.trim() };
  }

  /**
   * Goes to another position. An edit stays for as long as the seats began with the same strategy.
   * @param {Position} position
   */
  moveTo(position) {
    this.#position = position;
    this.#begin();
  }

  /** @param {Strategy} strategy */
  load({ text, model }) {
    this.#text.focus();
    this.#text.select();
    // Unlike setting the value, this can be undone.
    if (!document.execCommand("insertText", false, text)) this.#text.value = text;
    this.#text.setSelectionRange(0, 0);
    this.#text.scrollTop = 0;
    this.#model.value = model;
    this.#edited();
  }

  get #draftKey() {
    return `draft of ${this.#position.starting.text}`;
  }

  #begin() {
    const { starting, models, most_asked } = this.#position;
    const { text, model } = recall(this.#draftKey) ?? starting;
    if (this.#text.value !== text) this.#text.value = text;
    this.#model.value = model;
    this.#times.max = String(most_asked);
    this.#models.replaceChildren(...models.map((name) => new Option("", name)));
    this.#showSource();
    void this.#spending.estimate("other");
  }

  #edited() {
    keep(this.#draftKey, this.strategy);
    keep("times", this.#times.value);
    this.#showSource();
    void this.#spending.estimate("edited");
  }

  #showSource() {
    const { starting, alias } = this.#position;
    // A text area gives every line's end as a line feed.
    const edited = this.#text.value !== starting.text.replace(/\r\n?/g, "\n");
    write(this.#source, (edited ? "Your edit of " : "") + (starting.own ? starting.name : "the game's starter"));
    this.#source.classList.toggle("words", !starting.own);
    this.#source.title = starting.own ? starting.name : `No strategy of ${alias}'s is known, so this is the starter.`;
    this.#revert.hidden = !edited;
  }
}
