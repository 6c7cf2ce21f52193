// Keeps and sends the token that a request needs if it spends, writes or starts a program.
// It is kept in localStorage, which all tabs of this host and port share and no other port can read.

const STORAGE_KEY = "token";
const HTTP_UNAUTHORIZED = 401;

export const HOW_TO_UNLOCK =
  "This page can only read. To spend or save from it, open the unlock link that the view command printed.";

/** The server wants a token that this browser does not have. */
export class Locked extends Error {
  constructor() {
    super(HOW_TO_UNLOCK);
  }
}

function keptToken() {
  // Another site could frame this page and lead a click onto a button that spends.
  if (window.top !== window) return "";
  try {
    return localStorage.getItem(STORAGE_KEY) ?? "";
  } catch {
    return ""; // The browser is set to keep no site data.
  }
}

/** @param {string} token */
async function isAccepted(token) {
  if (!token) return false;
  const response = await fetch("/unlock", { method: "POST", headers: { Authorization: `Bearer ${token}` } });
  return response.ok && (await response.json()) === true;
}

/**
 * Keeps a token if the server accepts it, so that a wrong link cannot replace a good token.
 * @param {string} token
 */
export async function unlock(token) {
  const accepted = await isAccepted(token);
  if (accepted) localStorage.setItem(STORAGE_KEY, token);
  return accepted;
}

/**
 * Tells the listener whether the page is unlocked: once now, and again when another tab unlocks it.
 * @param {(unlocked: boolean) => void} listener
 */
export function watchLock(listener) {
  const tell = async () => listener(await isAccepted(keptToken()).catch(() => false));
  addEventListener("storage", (event) => event.key === STORAGE_KEY && tell());
  return tell();
}

/**
 * Posts JSON with the token. A refusal is thrown, as Locked or as an Error with the server's words.
 * @param {string} path on this server
 * @param {unknown} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Response>}
 */
export async function post(path, body, signal) {
  const response = await fetch(path, {
    method: "POST",
    mode: "same-origin",
    // Under the page's own policy, Firefox would give the origin as "null", which the server refuses.
    referrerPolicy: "same-origin",
    headers: { Authorization: `Bearer ${keptToken()}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Error("The server is not answering: the command that serves this page may have ended.");
  });
  if (response.status === HTTP_UNAUTHORIZED) throw new Locked();
  if (!response.ok) throw new Error((await response.text()).trim());
  return response;
}
