// Makes one review for the bundle, off the page's thread. It answers with JSON text, or an Error.

import { parse, startEngine } from "./engine.js";

onmessage = async ({ data: { module, replay, seat } }) => {
  try {
    const engine = await startEngine(module);
    parse(engine.open(replay));
    postMessage(engine.review(seat));
  } catch (error) {
    postMessage(error);
  }
};
