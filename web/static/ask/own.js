// The controls with which a person tries an order: the game's own, or else a form made from the order's schema.

/** @import { OrderControls, Point } from "../shell/types.js" */
/** @import { Position } from "./api.js" */
import { complain, make } from "../shell/dom.js";
import { createForm, fillForm } from "../shell/form.js";

/** @typedef {(panel: HTMLElement) => OrderControls<unknown, unknown>} CreateOrder */

export class OwnOrder {
  #holder = make("div", "order-controls");
  #hint = make("p", "estimate");
  #refusal = Object.assign(make("p", "obstacle"), { role: "alert", hidden: true });
  /** @type {OrderControls<unknown, unknown> | undefined} */
  #controls;
  #createOrder;
  #attempt;

  node = make("div", "own", this.#holder, this.#hint, this.#refusal);

  /**
   * @param {CreateOrder | undefined} createOrder the game's, if it has one
   * @param {(order: object) => Promise<void>} attempt has an order valued
   */
  constructor(createOrder, attempt) {
    this.#createOrder = createOrder;
    this.#attempt = attempt;
  }

  /** @param {Position} position */
  moveTo({ question: { kind, view, schema, legal = [] } }) {
    complain(this.#refusal);
    const free = `Trying ${kind === "plan" ? "a plan" : "an order"} is free, and needs no key.`;
    if (this.#createOrder) {
      const controls = (this.#controls ??= this.#build(this.#createOrder));
      this.#hint.textContent = `${controls.show(view)} ${free}`;
    } else if (schema) {
      this.#holder.replaceChildren(createForm(schema, legal, "Try it", (order) => this.#try(order)));
      this.#hint.textContent = free;
    } else {
      this.#hint.textContent = "This game's page has no controls for an order.";
    }
  }

  /**
   * Takes a click on the board.
   * @type {(place: Point, board: unknown) => void}
   */
  point(place, board) {
    if (!this.#controls) return fillForm(this.#holder, place);
    this.#controls.point(place, board);
    void this.#try(this.#controls.read());
  }

  /** @param {CreateOrder} createOrder */
  #build(createOrder) {
    const form = make("form", "");
    const controls = createOrder(form);
    form.append(make("button", "button primary", "Try it"));
    form.onsubmit = (event) => {
      event.preventDefault();
      void this.#try(controls.read());
    };
    this.#holder.append(form);
    return controls;
  }

  /** @param {object} order */
  async #try(order) {
    complain(this.#refusal);
    this.#hint.classList.add("busy");
    await this.#attempt(order).catch((error) => complain(this.#refusal, error));
    this.#hint.classList.remove("busy");
  }
}
