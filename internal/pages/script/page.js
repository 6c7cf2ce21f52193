// The entry point of every served page.

import { guardButtons, send, tell, valuesOf } from "./forms.js";
import { keepUp, refresh, showQuery } from "./live.js";

/** @param {HTMLFormElement} form */
function applyQuery(form) {
  showQuery(new URLSearchParams(Object.entries(valuesOf(form)).filter(([, value]) => value !== "")));
}

/**
 * @param {HTMLFormElement} form
 * @param {{path: string, exists: boolean}} saved
 */
function tellSaved(form, { path, exists }) {
  tell(form, exists ? `${path} exists already, and is left as it is: choose another name.` : `Saved ${path}.`, exists);
}

document.addEventListener("input", (event) => {
  const form = /** @type {HTMLInputElement} */ (event.target).form;
  if (form?.hasAttribute("data-query")) applyQuery(form);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const path = form.getAttribute("action");
  if (form.hasAttribute("data-query")) {
    applyQuery(form);
  } else if (path) {
    send(form, path, valuesOf(form), (answer) => (form.id === "save" ? tellSaved(form, answer) : refresh()));
  }
});

guardButtons();
keepUp();
