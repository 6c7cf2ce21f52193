// The controls of a game that has none of its own: a form for each decision of the turn games' protocol.

/** @import { Connection, Controls } from "../../shell/types.js" */
/** @import { Order, Schema } from "../../shell/fields.js" */
import { focusFirst, make } from "../../shell/dom.js";
import { legalFields, schemaFields } from "../../shell/fields.js";
import { inline } from "../../shell/listing.js";

/** Up to this many legal orders get a button each. */
const MAX_BUTTONS = 12;
/** The texts that go with any order, and those of them that a person has a use for. */
const TEXT_KEYS = ["say", "notes", "aside"];
const OFFERED_TEXTS = ["say"];

/**
 * @typedef {object} Decision
 * @property {string} phase
 * @property {{turn: number}} observation
 * @property {{system: string}} input
 * @property {Order[]} legalActions
 * @property {Schema} actionSchema
 * @property {{rejected?: string}} extras
 */

/**
 * @param {Decision} decision
 * @param {(order: Order) => void} give
 */
function createForm({ actionSchema: schema, legalActions: legal }, give) {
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
  form.append(move.node, texts.node, make("button", "button primary", "Send"));
  form.onsubmit = (event) => {
    event.preventDefault();
    give({ ...move.read(), ...texts.read() });
  };
  return form;
}

/**
 * @param {Connection} connection
 * @returns {Controls<unknown>}
 */
export function createControls({ panel, prompt, send, ordered }) {
  const post = (/** @type {object} */ message) => send(JSON.stringify(message));
  const refusal = Object.assign(make("p", "refusal"), { role: "alert", hidden: true });
  const holder = make("fieldset", "");
  const rules = make("pre", "");
  const rulesSection = Object.assign(make("details", "", make("summary", "label", "Rules"), rules), { hidden: true });
  /** The decision that is open, and the turn that its form was made for. */
  let [open, formTurn] = ["", -1];

  /** @param {Order} action */
  function give(action) {
    post({ type: "action", decision_id: open, source: "unknown", action });
    holder.disabled = refusal.hidden = true;
    ordered();
  }

  /** @param {string} why */
  function close(why) {
    holder.disabled = refusal.hidden = true;
    prompt(why);
  }

  /** @param {Decision} decision */
  function show(decision) {
    const { phase, observation, input, extras } = decision;
    // A retry keeps what the person typed.
    if (observation.turn !== formTurn) holder.replaceChildren(createForm(decision, give));
    formTurn = observation.turn;
    holder.disabled = rulesSection.hidden = false;
    // The last form took the focus with it.
    if (document.activeElement === document.body) focusFirst(holder);
    rules.textContent = input.system;
    refusal.hidden = !extras.rejected;
    refusal.textContent = `Refused: ${extras.rejected ?? ""}`;
    const task = phase === "turn" ? "." : `: ${phase}.`;
    prompt(extras.rejected ? "Try once more, or a bot plays this turn." : `Turn ${observation.turn} is yours${task}`);
  }

  panel.append(refusal, holder, rulesSection);
  post({ type: "register", control: "external", policy: "human" });
  return {
    point(place) {
      for (const [name, value] of Object.entries(place)) {
        const input = holder.querySelector(`[name="${CSS.escape(name)}"]`);
        if (!(input instanceof HTMLInputElement || input instanceof HTMLSelectElement)) continue;
        input.value = String(value);
        input.dispatchEvent(new Event("change", { bubbles: true }));
      }
    },
    receive(message) {
      const { type, decision_id, stop_id, observation, turn } = JSON.parse(String(message));
      if (type === "decision") {
        open = decision_id;
        show(observation);
      } else if (type === "state" && turn > formTurn && (formTurn < 0 || !holder.disabled)) {
        close(formTurn < 0 ? "Waiting for your first turn…" : "Time ran out, and a bot played that turn.");
      } else if (type === "stop") {
        post({ type: "stopped", stop_id, decision_id, worker_status: "no_active_call", attempts: [] });
      }
    },
  };
}
