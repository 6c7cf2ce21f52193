// A link to a moment is the page's address with `t` and `seat` in its fragment.

/** @returns {{tick?: number, seat?: number}} */
export function readLink() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const number = (/** @type {string} */ name) =>
    /^\d+$/.test(fragment.get(name) ?? "") ? Number(fragment.get(name)) : undefined;
  return { tick: number("t"), seat: number("seat") };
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
 */
export function writeLink(tick, seat) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  fragment.set("t", String(tick));
  fragment.delete("seat");
  if (seat >= 0) fragment.set("seat", String(seat));
  history.replaceState(null, "", `#${fragment}`);
  return location.href;
}
