/** @import { Frame, Moment, Source } from "./types.js" */

/** A seek asks for little, to be answered at once; play asks for more, to ask less often. */
const SEEK_FRAMES = 2;
const PLAY_FRAMES = 12;
/** How many frames are kept ready ahead of the playhead, and how many in all. */
const READY_FRAMES = 18;
const KEPT_FRAMES = 600;

/** The frames of one observer near the playhead. Fast play uses only every `stride`th tick. */
export class FrameStore {
  /** @type {Map<number, Frame>} */
  #frames = new Map();
  #source;
  #busy = false;

  /**
   * @param {Source} source
   * @param {number} observer
   */
  constructor(source, observer) {
    this.#source = source;
    this.observer = observer;
  }

  /**
   * @param {number} time
   * @param {number} stride
   * @returns {Moment | undefined} nothing if its frame has not been fetched
   */
  moment(time, stride) {
    const frame = this.#nearest(Math.floor(time), -1, stride);
    if (!frame) return undefined;
    const next = this.#nearest(Math.floor(time) + 1, 1, stride) ?? frame;
    return { frame, next, mix: next === frame ? 0 : (time - frame.tick) / (next.tick - frame.tick) };
  }

  /**
   * Fetches the first frames that are missing from `time` on, unless a fetch is under way.
   * @param {number} time
   * @param {number} stride
   * @param {number} lastTick
   * @returns {Promise<boolean>} whether anything arrived
   */
  async fill(time, stride, lastTick) {
    const wanted = !this.#busy && this.#firstGap(Math.floor(time), stride, lastTick);
    if (!wanted) return false;
    this.#busy = true;
    try {
      for (const frame of await this.#source.frames({ ...wanted, stride, observer: this.observer }))
        this.#frames.set(frame.tick, frame);
    } finally {
      this.#busy = false;
    }
    for (const tick of this.#frames.keys()) {
      if (this.#frames.size <= KEPT_FRAMES) break;
      this.#frames.delete(tick);
    }
    return true;
  }

  /** @type {(tick: number, stride: number, lastTick: number) => {from: number, count: number} | undefined} */
  #firstGap(tick, stride, lastTick) {
    let frame = this.#nearest(tick, -1, stride);
    if (!frame) return { from: tick, count: SEEK_FRAMES };
    while (frame.tick < Math.min(lastTick, tick + READY_FRAMES * stride)) {
      const from = Math.min(frame.tick + stride, lastTick);
      frame = this.#nearest(from, -1, from - frame.tick);
      if (!frame) return { from, count: PLAY_FRAMES };
    }
    return undefined;
  }

  /** @type {(tick: number, direction: number, tries: number) => Frame | undefined} */
  #nearest(tick, direction, tries) {
    for (let i = 0; i < tries; i++) {
      const frame = this.#frames.get(tick + i * direction);
      if (frame) return frame;
    }
    return undefined;
  }
}
