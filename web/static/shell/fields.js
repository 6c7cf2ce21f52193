// Inputs for an order: from its JSON Schema, or from the list of legal orders.

import { button, make } from "./dom.js";
import { inline, words } from "./listing.js";

/**
 * The part of JSON Schema that orders use.
 * @typedef {object} Schema
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {unknown[]} [enum]
 * @property {number} [minimum]
 * @property {number} [maximum]
 * @property {number} [maxLength]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema} [items]
 * @property {number} [minItems]
 * @property {number} [maxItems]
 */

/** @typedef {Record<string, unknown>} Order */

/**
 * Some inputs, and a function that reads them. It gives undefined for an optional value that was left blank.
 * @template [Value=unknown]
 * @typedef {{node: HTMLElement, read: () => Value}} Field
 */

/** @type {(key: string, schema: Schema | undefined, control: HTMLElement) => HTMLElement} */
function labelled(key, schema, control) {
  const label = make(
    control.matches("input, select") ? "label" : "fieldset",
    "",
    make("span", "", words(key)),
    control,
  );
  label.title = schema?.description ?? "";
  control.setAttribute("name", key);
  return label;
}

/** @type {(choices: unknown[], select?: HTMLSelectElement) => Field} */
function menu(choices, select = make("select", "button")) {
  const chosen = select.selectedOptions[0]?.text;
  select.replaceChildren(...choices.map(inline).map((text) => new Option(text, text, false, text === chosen)));
  return { node: select, read: () => choices[select.selectedIndex] };
}

/** @type {(schema: Schema, required: boolean) => Field} */
function numberField({ minimum, maximum }, required) {
  const input = Object.assign(make("input", "button"), { type: "number", required });
  if (minimum !== undefined) input.min = String(minimum);
  if (maximum !== undefined) input.max = String(maximum);
  if (required) input.valueAsNumber = Math.min(Math.max(0, minimum ?? 0), maximum ?? Infinity);
  return { node: input, read: () => (input.value ? input.valueAsNumber : undefined) };
}

/** @type {(schema: Schema, required: boolean) => Field} */
function textField({ maxLength }, required) {
  const input = Object.assign(make("input", "button"), { type: "text", autocomplete: "off" });
  if (maxLength) input.maxLength = maxLength;
  return { node: input, read: () => (required ? input.value : input.value || undefined) };
}

/** @type {(schema: Schema) => Field} */
function listField({ items = {}, minItems = 0, maxItems = Infinity }) {
  /** @type {Field[]} */
  const entries = [];
  const resize = (/** @type {number} */ length) => {
    entries.splice(length);
    while (entries.length < length) entries.push(createField(items, true));
    const controls = [...(length > minItems ? [fewer] : []), ...(length < maxItems ? [more] : [])];
    node.replaceChildren(...entries.map((entry) => entry.node), ...controls);
  };
  const node = make("span", "fields");
  const fewer = Object.assign(
    button("−", () => resize(entries.length - 1)),
    { type: "button", ariaLabel: "Remove" },
  );
  const more = Object.assign(
    button("+", () => resize(entries.length + 1)),
    { type: "button", ariaLabel: "Add" },
  );
  resize(minItems);
  return { node, read: () => entries.map((entry) => entry.read()) };
}

/** @type {(fields: [string, Field][], schema: Schema) => Field<Order>} */
function group(fields, { properties = {} }) {
  return {
    node: make("span", "fields", ...fields.map(([key, field]) => labelled(key, properties[key], field.node))),
    read: () => Object.fromEntries(fields.map(([key, field]) => [key, field.read()])),
  };
}

/** @type {(schema: Schema, required: boolean) => Field} */
function createField(schema, required) {
  const types = [schema.type].flat();
  if (schema.enum) return menu(required ? schema.enum : [undefined, ...schema.enum]);
  if (types.includes("integer") || types.includes("number")) return numberField(schema, required);
  if (types.includes("string")) return textField(schema, required);
  if (types.includes("boolean")) {
    const input = Object.assign(make("input", ""), { type: "checkbox" });
    return { node: input, read: () => input.checked };
  }
  const whole = types.includes("array")
    ? listField(schema)
    : schemaFields(schema, Object.keys(schema.properties ?? {}));
  return required ? whole : optional(whole);
}

/**
 * Puts a list or an object behind a checkbox. While it is off, its inputs are out of the form and cannot hold it up.
 * @type {(field: Field) => Field}
 */
function optional(field) {
  const given = Object.assign(make("input", ""), { type: "checkbox", ariaLabel: "Include" });
  const node = make("span", "fields", given);
  given.onchange = () => (given.checked ? node.append(field.node) : field.node.remove());
  return { node, read: () => (given.checked ? field.read() : undefined) };
}

/**
 * Inputs for some of an object's keys.
 * @type {(schema: Schema, keys: string[]) => Field<Order>}
 */
export function schemaFields(schema, keys) {
  const { properties = {}, required = [] } = schema;
  return group(
    keys.map((key) => [key, createField(properties[key], required.includes(key))]),
    schema,
  );
}

/**
 * A menu for each key. Each offers only what is legal together with the choices before it.
 * @type {(schema: Schema, keys: string[], legal: Order[]) => Field<Order>}
 */
export function legalFields(schema, keys, legal) {
  const selects = keys.map(() => make("select", "button"));
  let remaining = legal;
  const narrow = () => {
    remaining = legal;
    keys.forEach((key, i) => {
      const choices = new Map(remaining.map((order) => [JSON.stringify(order[key]), order[key]]));
      const chosen = JSON.stringify(menu([...choices.values()], selects[i]).read());
      remaining = remaining.filter((order) => JSON.stringify(order[key]) === chosen);
      selects[i].disabled = choices.size === 1;
    });
  };
  const node = make("span", "fields", ...keys.map((key, i) => labelled(key, schema.properties?.[key], selects[i])));
  node.onchange = narrow;
  narrow();
  return { node, read: () => remaining[0] };
}
