// A link to a moment is the page's address with `t` and `seat` in its fragment, and `ask` for a seat to ask again.

/** @returns {{tick?: number, seat?: number, ask?: number}} */
export function readLink() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const number = (/** @type {string} */ name) =>
    /^\d+$/.test(fragment.get(name) ?? "") ? Number(fragment.get(name)) : undefined;
  return { tick: number("t"), seat: number("seat"), ask: number("ask") };
}

/** Reports whether the link says to play from the start. That holds only once, so that a reload does not rewind. */
export function takeStart() {
  if (location.hash !== "#start") return false;
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

/**
 * Puts a moment in the address bar, and returns the link.
 * @param {number} tick
 * @param {number} seat negative for none
 * @param {number} [ask]
 */
export function writeLink(tick, seat, ask = -1) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  fragment.set("t", String(tick));
  for (const [name, value] of Object.entries({ seat, ask })) {
    if (value >= 0) fragment.set(name, String(value));
    else fragment.delete(name);
  }
  history.replaceState(history.state, "", `#${fragment}`);
  return location.href;
}
