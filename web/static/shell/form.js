// A form for one order, made from its schema and the list of legal orders.

/** @import { Order, Schema } from "./fields.js" */
import { make } from "./dom.js";
import { legalFields, schemaFields } from "./fields.js";
import { inline } from "./listing.js";

/** Up to this many legal orders get a button each. */
const MAX_BUTTONS = 12;
/** The texts that go with any order, and those of them that a person has a use for. */
const TEXT_KEYS = ["say", "notes", "aside"];
const OFFERED_TEXTS = ["say"];

/**
 * @param {Schema} schema
 * @param {Order[]} legal empty if they are not listed
 * @param {string} label of the button that gives the order
 * @param {(order: Order) => void} give
 */
export function createForm(schema, legal, label, give) {
  const allKeys = Object.keys(schema.properties ?? {});
  const keys = allKeys.filter((key) => !TEXT_KEYS.includes(key));
  const texts = schemaFields(
    schema,
    allKeys.filter((key) => OFFERED_TEXTS.includes(key)),
  );
  const form = make("form", "");
  if (legal.length && legal.length <= MAX_BUTTONS) {
    const buttons = legal.map((order) => {
      const onclick = () => give({ ...order, ...texts.read() });
      return Object.assign(make("button", "button", inline(order)), { type: "button", onclick });
    });
    form.append(texts.node, make("span", "fields", ...buttons));
    form.onsubmit = () => false; // Enter cannot know which order is meant.
    return form;
  }
  const move = legal.length ? legalFields(schema, keys, legal) : schemaFields(schema, keys);
  form.append(move.node, texts.node, make("button", "button primary", label));
  form.onsubmit = (event) => {
    event.preventDefault();
    give({ ...move.read(), ...texts.read() });
  };
  return form;
}

/**
 * Puts a click on the board into the fields that are named as its keys.
 * @type {(form: HTMLElement, place: object) => void}
 */
export function fillForm(form, place) {
  for (const [name, value] of Object.entries(place)) {
    const input = form.querySelector(`[name="${CSS.escape(name)}"]`);
    if (!(input instanceof HTMLInputElement || input instanceof HTMLSelectElement)) continue;
    input.value = String(value);
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
}
