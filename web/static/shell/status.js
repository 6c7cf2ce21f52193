// Tells the person, and any page that frames this one, how loading is going.

import { part, write } from "./dom.js";

/**
 * Posts one of the platform's signals to the framing page.
 * @param {"loading" | "phase" | "ready" | "error"} type
 * @param {object} [details]
 */
export function signal(type, details) {
  if (window.parent !== window) window.parent.postMessage({ src: "coworld-replay", type, ...details }, "*");
}

/**
 * Replaces the viewer with the reason that it cannot go on.
 * @param {unknown} error
 */
export function fail(error) {
  const message = error instanceof Error ? error.message : String(error);
  part("viewer").hidden = true;
  part("notice").hidden = false;
  write(part("notice-title"), "This episode cannot be shown");
  write(part("notice-detail"), message);
  document.documentElement.dataset.replayError = message;
  signal("error", { message });
}

/**
 * Runs a page's start-up, which ends once its first frame is drawn.
 * @param {() => Promise<void>} start
 */
export function boot(start) {
  signal("loading");
  start().then(() => {
    // A timer, because a frame that is off the screen gets no animation callbacks.
    setTimeout(() => {
      performance.mark("first-frame");
      document.documentElement.dataset.replayLoaded = "true";
      signal("ready");
    });
  }, fail);
}
