// The form that starts a run. It can be started only as it was when it was last estimated.

import { make, part } from "../static/shell/dom.js";
import { keep, recall } from "../static/shell/kept.js";
import { send, tell, updateButtons, valuesOf } from "./forms.js";
import { showQuery } from "./live.js";

const MAX_FILE_BYTES = 1 << 20;

const form = /** @type {HTMLFormElement} */ (part("draft"));
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** The form's values as JSON, when they were estimated, and whether they could be started. */
let quoted = { values: "", startable: false };

function update() {
  if (field("kind").value === "improve") field("a.bot").value = "";
  for (const entrant of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-entrant]"))) {
    const bot = field(`${entrant.dataset.entrant}.bot`).value;
    part(`${entrant.dataset.entrant}-prompt`).hidden = bot !== "";
    for (const summary of /** @type {NodeListOf<HTMLElement>} */ (entrant.querySelectorAll("[data-bot]"))) {
      summary.hidden = summary.dataset.bot !== bot;
    }
  }
  const current = quoted.values === JSON.stringify(valuesOf(form));
  part("quote").classList.toggle("stale", !current);
  part("start").toggleAttribute("data-held", !(current && quoted.startable));
  updateButtons();
}

/** Opens the further settings if a refusal names the flag of one. */
function revealNamed() {
  const more = /** @type {HTMLDetailsElement} */ (part("more"));
  const refusal = part("money").querySelector("output")?.value ?? "";
  if (more.open || ![...more.querySelectorAll("code")].some((flag) => refusal.includes(flag.textContent))) return;
  more.open = true;
  part("money").scrollIntoView({ block: "nearest" });
}

async function estimate() {
  const values = valuesOf(form);
  await send(form, "/api/estimate", values, (/** @type {{words: string, obstacle?: string}} */ quote) => {
    quoted = { values: JSON.stringify(values), startable: !quote.obstacle };
    part("quote").replaceChildren(...quote.words.split("\n").map((paragraph) => make("p", "", paragraph)));
    tell(form, quote.obstacle ? `It cannot start yet: ${quote.obstacle}.` : "");
    update();
  });
  revealNamed();
}

function start() {
  return send(form, "/api/start", valuesOf(form), (/** @type {{next: string}} */ started) => {
    // One estimate starts one run, even if this page is come back to.
    quoted = { values: "", startable: false };
    update();
    location.assign(started.next);
  });
}

/**
 * Puts a prompt in an entrant's place, as an edit that Ctrl-Z takes back.
 * @param {string} key
 * @param {string} text
 * @param {string} name
 */
function fill(key, text, name) {
  const prompt = field(`${key}.prompt`);
  field(`${key}.name`).value = name;
  prompt.focus();
  prompt.select();
  document.execCommand("insertText", false, text);
  prompt.setSelectionRange(0, 0);
  prompt.scrollTop = 0;
}

/**
 * Unlike File.text, a FileReader goes by a byte-order mark.
 * @param {File} file
 * @returns {Promise<string>}
 */
async function readText(file) {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is over the limit of 1 MiB.`);
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file);
  });
  if (typeof reader.result !== "string") throw new Error(`${file.name} cannot be read.`);
  if (reader.result.includes("\uFFFD") || reader.result.includes("\0")) {
    throw new Error(`${file.name} is not UTF-8 text: save it with that encoding.`);
  }
  return reader.result.replaceAll(/\r\n?/g, "\n");
}

/**
 * @param {HTMLElement} entrant
 * @param {HTMLInputElement | HTMLSelectElement} source
 */
async function take(entrant, source) {
  const key = entrant.dataset.entrant ?? "";
  tell(entrant, "");
  try {
    if (source instanceof HTMLInputElement) {
      for (const file of source.files ?? []) fill(key, await readText(file), file.name);
    } else if (source.value === "a") {
      fill(key, field("a.prompt").value, "");
    } else if (source.value) {
      fill(key, source.selectedOptions[0].dataset.text ?? "", source.selectedOptions[0].dataset.name ?? "");
    }
  } catch (error) {
    tell(entrant, /** @type {Error} */ (error).message);
  }
  source.value = "";
  update();
}

const namedFields = () => /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"));

function keepFields() {
  const fields = [...namedFields()].map(({ name, value, checked }) => ({ name, value, checked }));
  keep("draft", { address: location.href, fields });
}

/** A reload must not cost a prompt that was typed here. Any other visit begins afresh. */
function restoreFields() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const kept = recall("draft");
  if (visit?.type !== "reload" || kept?.address !== location.href) return;
  namedFields().forEach((one, i) => one.name === kept.fields[i]?.name && Object.assign(one, kept.fields[i]));
}

form.addEventListener("change", (event) => {
  const target = /** @type {HTMLInputElement | HTMLSelectElement} */ (event.target);
  const entrant = target.closest("[data-entrant]");
  if (entrant instanceof HTMLElement && target.matches("[data-source], [type=file]")) take(entrant, target);
  if (target.name === "game") {
    const query = new URLSearchParams(location.search);
    query.set("game", target.value);
    showQuery(query);
  }
});
form.addEventListener("input", update);
form.addEventListener("submit", estimate);
part("start").addEventListener("click", start);
document.addEventListener("refreshed", update);
addEventListener("pageshow", update);
addEventListener("pagehide", keepFields);
restoreFields();
update();
