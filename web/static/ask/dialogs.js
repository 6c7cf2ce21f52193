// The dialogs that play on from a position and that save a strategy.

/** @import { Start } from "./answers.js" */
/** @import { Call, Position, Progress, Strategy } from "./api.js" */
import { button, complain, make, sleep, write } from "../shell/dom.js";
import { placeOf, POLL_MILLISECONDS, spent } from "./api.js";
import { runLink } from "./rows.js";
import { Spending } from "./spending.js";

/** @type {(id: string, title: string, ...parts: Node[]) => {dialog: HTMLDialogElement, form: HTMLFormElement}} */
function openDialog(id, title, ...parts) {
  const form = Object.assign(make("form", "", make("h2", "", title), ...parts), { noValidate: true });
  const dialog = Object.assign(make("dialog", "panel ask-dialog", form), { id, ariaLabel: title });
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, form };
}

/** @type {(label: string, action: () => void) => HTMLButtonElement} */
const plainButton = (label, action) => Object.assign(button(label, action), { type: "button" });

/** @type {(type: string, name: string, checked: boolean, ...words: (Node | string)[]) => [HTMLInputElement, Node]} */
function choice(type, name, checked, ...words) {
  const input = Object.assign(make("input", ""), { type, name, checked });
  return [input, make("label", "choice", input, make("span", "", ...words))];
}

/**
 * Follows a run until it stops or the dialog is closed.
 * @type {(call: Call, run: number, dialog: HTMLDialogElement, show: (now: Progress) => void) => Promise<Progress>}
 */
async function follow(call, run, dialog, show) {
  for (;;) {
    const now = await call("progress", { run });
    show(now);
    if (!now.running || !dialog.open) return now;
    await sleep(POLL_MILLISECONDS);
  }
}

/**
 * Offers a fork, and opens its episode once it has been played.
 * @param {Call} call
 * @param {Position} position
 * @param {Strategy} edited the strategy in the editor
 * @param {Start} [start] with none, the turn is decided afresh
 */
export async function playOn(call, position, edited, start) {
  const { alias, turn, tick, champion_bot } = position;
  const [strategy, reply] = [start?.strategy ?? edited, (await start?.reply()) ?? ""];
  const byModel = !start || Boolean(start.strategy);
  const whose = start?.strategy ? "The strategy that gave it" : "The strategy in the editor";
  const [prompt, promptLabel] = choice("radio", "who", byModel, `${whose}, on `, make("b", "", strategy.model));
  const [, botLabel] = choice("radio", "who", !byModel, "The champion, ", make("b", "", champion_bot));
  const [alone, aloneLabel] = choice("checkbox", "alone", false, `Only in ${alias}'s seat`);
  const spending = new Spending(call, () => ({
    ...placeOf(position),
    play_on: { strategy: prompt.checked ? strategy : null, alone: alone.checked, reply },
  }));
  const first = start ? [`${alias} first gives `, make("b", "", start.order), "."] : ["This turn is decided afresh."];
  const choices = make("fieldset", "", make("legend", "label", "Who plays on"), promptLabel, botLabel, aloneLabel);
  const [notes, status] = [make("p", "aside"), Object.assign(make("p", "progress"), { role: "status", hidden: true })];
  const trouble = Object.assign(make("p", "obstacle"), { role: "alert", hidden: true });
  const cancel = plainButton("Cancel", () => dialog.close());
  const settings = make("div", "settings", spending.capField, spending.button, cancel);
  const parts = [make("p", "", ...first), choices, notes, ...spending.lines, status, trouble, settings];
  const { dialog, form } = openDialog("play-on", `Play on from turn ${turn}`, ...parts);
  write(spending.button, "Play on");
  spending.onQuote = (quote) => write(notes, quote.notes?.join(" "));
  choices.onchange = () => spending.estimate("other");
  void spending.estimate("other");

  /** @param {Progress} now */
  const show = (now) => {
    const paid = spending.calls ? `: ${spent(now)}` : "";
    status.replaceChildren(now.running ? "Playing, as " : "Kept as ", runLink(now.run), `${paid}.`);
    status.style.setProperty("--done", String(now.finished ? 1 : Math.min(now.calls / (spending.calls || 1), 1)));
    status.hidden = false;
    complain(trouble, now.trouble);
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const run = await spending.start();
    if (!run) return;
    choices.disabled = spending.button.hidden = spending.capField.hidden = true;
    const stop = plainButton("Stop", () => call("stop", { run }).catch((error) => complain(trouble, error)));
    cancel.before(stop);
    write(cancel, "Leave it playing");
    const end = await follow(call, run, dialog, show).catch((error) => complain(trouble, error));
    stop.remove();
    write(cancel, "Close");
    if (!end?.finished || !dialog.open) return;
    dialog.close();
    location.assign(`../${run}.0/#t=${tick}`);
  };
}

/**
 * Asks for a file's name, and again before replacing one.
 * @type {(call: Call, position: Position, text: string) => Promise<void>}
 */
export async function save(call, { starting }, text) {
  const { path: free } = await call("free-name", { like: starting.name });
  const path = Object.assign(make("input", "field-box"), { name: "path", value: free, spellcheck: false });
  const message = Object.assign(make("p", "obstacle"), { role: "alert", hidden: true });
  const [submit, cancel] = [make("button", "button primary", "Save"), plainButton("Cancel", () => dialog.close())];
  // It is not the form's own button, so that a second Enter or click cannot answer the question.
  const replace = Object.assign(
    plainButton("Replace it", () => send(true)),
    { hidden: true },
  );
  const field = make("label", "path", "File, under the folder where the view command runs", path);
  const settings = make("div", "settings", replace, submit, cancel);
  const { dialog, form } = openDialog("save-prompt", "Save the strategy", field, message, settings);

  /** @param {boolean} replacing */
  async function send(replacing) {
    try {
      const saved = await call("save-prompt", { path: path.value, text, replace: replacing });
      replace.hidden = !saved.exists;
      const loss = "Replacing it loses what it holds now, with any comments.";
      complain(message, saved.exists ? `there is already a file ${saved.path}. ${loss}` : "");
      if (saved.exists) return;
      const next = "One position gives no verdict: confirm a gain with a comparison.";
      field.replaceWith(make("p", "", "Saved as ", make("b", "", saved.path), "."), make("p", "aside", next));
      submit.remove();
      write(cancel, "Close");
      cancel.focus();
    } catch (error) {
      complain(message, error);
    }
  }

  path.oninput = () => (replace.hidden = message.hidden = true);
  form.onsubmit = (event) => {
    event.preventDefault();
    void send(false);
  };
}
