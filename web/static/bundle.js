// The entry point of the static bundle, in which WebAssembly derives the frames.

import { boot, signal } from "./shell/status.js";

const MAX_REPLAY_MIB = 64;
const TIMEOUT_MILLISECONDS = 60_000;
const PACKED_FIRST_BYTES = [0x1f, 0x78];

/**
 * What web/wasm exports. Each call gives JSON text, or an Error.
 * @typedef {object} Engine
 * @property {(replay: Uint8Array) => string | Error} open
 * @property {(from: number, stride: number, count: number, observer: number) => string | Error} frames
 * @property {() => string | Error} verification
 */

/** @returns {Promise<Engine>} */
async function startEngine() {
  const [response] = await Promise.all([fetch("viewer.wasm"), import(new URL("wasm_exec.js", location.href).href)]);
  if (!response.ok) throw new Error(`The viewer's own viewer.wasm is missing (HTTP ${response.status}).`);
  const go = new (Reflect.get(globalThis, "Go"))();
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), go.importObject);
  void go.run(instance);
  return Reflect.get(globalThis, "cogarena");
}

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

/** @param {string | Error} answer */
function parse(answer) {
  if (answer instanceof Error) throw answer;
  return JSON.parse(answer);
}

const replayAddress = () =>
  new URLSearchParams(location.hash.slice(1)).get("replay") ?? new URLSearchParams(location.search).get("replay");

boot(async () => {
  const address = replayAddress();
  addEventListener("hashchange", () => replayAddress() !== address && location.reload());
  if (!address) throw new Error("No replay is named. Add #replay= and its URL to this page's address.");
  signal("phase", { phase: "bundle_ready" });
  const [engine, replay, { watch }] = await Promise.all([startEngine(), download(address), import("./shell/watch.js")]);
  const overview = parse(engine.open(replay));
  signal("phase", { phase: "replay_parsed" });
  await watch(overview, {
    overview: async () => overview,
    frames: async ({ from, stride, count, observer }) => parse(engine.frames(from, stride, count, observer)),
    verification: async () => parse(engine.verification()),
    decisions: async () => [],
  });
});
