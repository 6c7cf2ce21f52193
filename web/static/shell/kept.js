// What a browser tab keeps through a reload.

/**
 * Reads what this tab has kept. A browser that keeps no site data refuses, and then nothing outlasts a reload.
 * @param {string} key
 */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} */
export function keep(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // As in recall.
  }
}
