// The entry point behind a server, which derives the frames.

import { boot, Gone } from "./shell/status.js";

const TIMEOUT_MILLISECONDS = 30_000;
/** A long episode takes a while to review on a busy machine. */
const REVIEW_TIMEOUT_MILLISECONDS = 300_000;
const HTTP_GONE = 410;

// A proxied page is given its socket's address, and the slot and token are in that.
const page = new URLSearchParams(location.search);
const address = page.get("address");
const credentials = new URLSearchParams([...new URLSearchParams(address?.split("?")[1]), ...page]);
credentials.delete("address");

/**
 * @param {string} name
 * @param {Record<string, number>} [query]
 * @param {number} [timeout]
 */
async function ask(name, query = {}, timeout = TIMEOUT_MILLISECONDS) {
  const search = new URLSearchParams([
    ...Object.entries(query).map(([key, value]) => [key, String(value)]),
    ...credentials,
  ]);
  const response = await fetch(`film/${name}?${search}`, { signal: AbortSignal.timeout(timeout) }).catch(() => {
    throw new Error("The server is not answering: the command that serves this page may have ended.");
  });
  if (!response.ok) throw new (response.status === HTTP_GONE ? Gone : Error)((await response.text()).trim());
  return response.json();
}

if (location.pathname.endsWith("/player")) {
  const socket = address ?? new URL(`../player${location.search}`, location.href).href.replace(/^http/, "ws");
  boot(async () => (await import("./shell/seat.js")).takeSeat(() => ask("glimpse"), socket));
} else {
  boot(async () => {
    const [overview, { watch }] = await Promise.all([ask("overview"), import("./shell/watch.js")]);
    credentials.set("edition", overview.edition);
    await watch(overview, {
      loops: location.pathname.endsWith("/replay"),
      overview: () => ask("overview"),
      frames: ({ observer, ...range }) => ask("frames", { ...range, eye: observer }),
      verification: () => ask("review"),
      decisions: (seat) => ask("decisions", { seat }),
      review: (seat) => ask("analysis", { seat }, REVIEW_TIMEOUT_MILLISECONDS),
      createAsker: overview.asks ? async (context) => (await import("./ask/tab.js")).createAsker(context) : undefined,
    });
  });
}
