// Tells the person, and any page that frames this one, how loading is going.

import { flag, part, sleep, write } from "./dom.js";

const RETRY_MILLISECONDS = 1000;

/**
 * Posts one of the platform's signals to the framing page.
 * @param {"loading" | "phase" | "ready" | "error"} type
 * @param {object} [details]
 */
export function signal(type, details) {
  if (window.parent !== window) window.parent.postMessage({ src: "coworld-replay", type, ...details }, "*");
}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));

/** A failure that trying again cannot mend. */
export class Gone extends Error {}

/**
 * Says over the board that a request failed, and waits before the next. If the episode has gone, there is no next.
 * @param {unknown} error
 * @returns {Promise<void>}
 */
export async function backOff(error) {
  if (error instanceof Gone) {
    fail(error);
    return new Promise(() => {});
  }
  flag(part("warning"), `${reason(error)} Trying again…`);
  await sleep(RETRY_MILLISECONDS);
}

/**
 * Replaces the viewer with the reason that it cannot go on.
 * @param {unknown} error
 */
function fail(error) {
  const message = reason(error);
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
