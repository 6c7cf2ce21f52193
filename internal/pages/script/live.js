// Keeps the page up to date, by fetching it again and changing what differs.

import { flag, part } from "../static/shell/dom.js";
import { morph } from "./morph.js";

/** How long to wait between fetches, by the server's word on the page. A page without one is left as it is. */
const PAUSE_MILLISECONDS = new Map([
  ["busy", 1000],
  ["idle", 4000],
]);
/** A page that is slow to make is asked for less often, so that watching a run does not slow it. */
const REST_FACTOR = 4;
const OFFLINE =
  "The server is not answering, so this page may be out of date. The command that serves it may have ended.";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let timer = 0;
let latest = new AbortController();

/** Fetches the page at its present address. A later call takes the place of one that is on its way. */
export async function refresh() {
  clearTimeout(timer);
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const began = performance.now();
  const html = await fetch(location.href, { signal })
    .then((response) => response.text())
    .catch(() => "");
  if (signal.aborted) return;
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("main");
  flag(part("offline"), fresh ? "" : OFFLINE);
  if (fresh) {
    holdingPlace(() => {
      morph(main, fresh);
      document.dispatchEvent(new Event("refreshed"));
    });
  }
  keepUp(REST_FACTOR * (performance.now() - began));
}

/**
 * Makes a change, and scrolls so that the focused control, or else the first part or row in view, stays where it was.
 * Browsers do that only for some changes, if at all.
 * @param {() => void} change
 */
function holdingPlace(change) {
  const candidates = [...main.querySelectorAll(":focus"), ...main.querySelectorAll(":scope > [id], tr[id]")];
  const places = candidates
    .map((element) => ({ element, top: element.getBoundingClientRect().top }))
    .filter(({ top }) => scrollY > 0 && top >= 0 && top < innerHeight);
  change();
  const held = places.find(({ element }) => element.isConnected);
  if (held) scrollBy(0, held.element.getBoundingClientRect().top - held.top);
}

/** Arranges the next fetch, unless the page is over or out of sight. */
export function keepUp(least = 0) {
  clearTimeout(timer);
  const pause = PAUSE_MILLISECONDS.get(main.dataset.live ?? "");
  if (pause && !document.hidden) timer = setTimeout(refresh, Math.max(pause, least));
}

document.addEventListener("visibilitychange", () => main.dataset.live && !document.hidden && refresh());

/**
 * Shows the page under another query, and leaves the reader where they are.
 * @param {URLSearchParams} query
 */
export function showQuery(query) {
  const address = new URL(location.href);
  address.search = String(query);
  history.replaceState(null, "", address);
  return refresh();
}
