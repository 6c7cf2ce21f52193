// The controls of a game that has none of its own: a form for each decision of the turn games' protocol.

/** @import { Connection, Controls } from "../../shell/types.js" */
/** @import { Order, Schema } from "../../shell/fields.js" */
import { focusFirst, make } from "../../shell/dom.js";
import { createForm, fillForm } from "../../shell/form.js";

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
    const { phase, observation, input, extras, actionSchema, legalActions } = decision;
    // A retry keeps what the person typed.
    if (observation.turn !== formTurn) holder.replaceChildren(createForm(actionSchema, legalActions, "Send", give));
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
    point: (place) => fillForm(holder, place),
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
