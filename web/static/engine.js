// The bundle's WebAssembly, which runs in the page for its frames and in a worker for its reviews.

/**
 * What web/wasm exports. Each call gives JSON text, or an Error.
 * @typedef {object} Engine
 * @property {(replay: Uint8Array) => string | Error} open
 * @property {() => string | Error} overview
 * @property {(from: number, stride: number, count: number, observer: number) => string | Error} frames
 * @property {() => string | Error} verification
 * @property {(seat: number) => string | Error} review
 */

/** @returns {Promise<WebAssembly.Module>} */
export async function compileEngine() {
  const response = await fetch("viewer.wasm");
  if (!response.ok) throw new Error(`The viewer's own viewer.wasm is missing (HTTP ${response.status}).`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {WebAssembly.Module | Promise<WebAssembly.Module>} compiled
 * @returns {Promise<Engine>}
 */
export async function startEngine(compiled) {
  const [module] = await Promise.all([compiled, import(new URL("wasm_exec.js", import.meta.url).href)]);
  const go = new (Reflect.get(globalThis, "Go"))();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
  return Reflect.get(globalThis, "cogarena");
}

/** @param {string | Error} answer */
export function parse(answer) {
  if (answer instanceof Error) throw answer;
  return JSON.parse(answer);
}
