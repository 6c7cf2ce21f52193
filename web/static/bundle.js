// The entry point of the static bundle, in which WebAssembly derives the frames.

import { compileEngine, parse, startEngine } from "./engine.js";
import { boot, signal } from "./shell/status.js";

const MAX_REPLAY_MIB = 64;
const TIMEOUT_MILLISECONDS = 60_000;
const PACKED_FIRST_BYTES = [0x1f, 0x78];

/**
 * Errors never quote the address, whose query may be a credential.
 * @param {string} address
 */
async function download(address) {
  signal("phase", { phase: "replay_fetch_start" });
  const deadline = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const response = await fetch(address, { referrerPolicy: "no-referrer", signal: deadline }).catch(() => {
    throw new Error("The replay could not be fetched: its server is unreachable, or does not let other sites read it.");
  });
  if (!response.ok || !response.body) throw new Error(`The replay could not be fetched: HTTP ${response.status}.`);
  const chunks = [];
  const reader = response.body.getReader();
  for (let size = 0, read; !(read = await reader.read()).done; chunks.push(read.value)) {
    size += read.value.length;
    if (size <= MAX_REPLAY_MIB << 20) continue;
    await reader.cancel();
    throw new Error(`The replay is over the limit of ${MAX_REPLAY_MIB} MiB.`);
  }
  const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
  signal("phase", {
    phase: "replay_fetch_end",
    bytes: bytes.length,
    compressed: PACKED_FIRST_BYTES.includes(bytes[0]),
  });
  return bytes;
}

/**
 * Reviews in a worker of its own, which leaves the page free and takes its memory with it when it ends.
 * @param {{module: WebAssembly.Module, replay: Uint8Array, seat: number}} job
 * @returns {Promise<string | Error>}
 */
function reviewApart(job) {
  const worker = new Worker("worker.js", { type: "module" });
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve(new Error("The review could not be started in this browser."));
    worker.postMessage(job);
  }).finally(() => worker.terminate());
}

const replayAddress = () =>
  new URLSearchParams(location.hash.slice(1)).get("replay") ?? new URLSearchParams(location.search).get("replay");

boot(async () => {
  const address = replayAddress();
  addEventListener("hashchange", () => replayAddress() !== address && location.reload());
  if (!address) throw new Error("No replay is named. Add #replay= and its URL to this page's address.");
  signal("phase", { phase: "bundle_ready" });
  const compiled = compileEngine();
  const loading = /** @type {const} */ ([startEngine(compiled), download(address), import("./shell/watch.js")]);
  const [engine, replay, { watch }] = await Promise.all(loading);
  parse(engine.open(replay));
  const overview = parse(engine.overview());
  signal("phase", { phase: "replay_parsed" });
  /** @type {Map<number, Promise<string | Error>>} */
  const reviews = new Map();
  await watch(overview, {
    loops: true,
    reviewsOnRequest: true,
    overview: async () => overview,
    frames: async ({ from, stride, count, observer }) => parse(engine.frames(from, stride, count, observer)),
    verification: async () => parse(engine.verification()),
    decisions: async () => ({ decisions: [] }),
    async review(seat) {
      const module = await compiled;
      const review = reviews.get(seat) ?? reviewApart({ module, replay, seat });
      reviews.set(seat, review);
      if ((await review) instanceof Error) reviews.delete(seat);
      return parse(await review);
    },
  });
});
