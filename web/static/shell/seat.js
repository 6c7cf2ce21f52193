// The player's page: one seat's own view, and the means to play it by hand.

/** @import { Frame, PlayerPage, Controls } from "./types.js" */
import { flag, part, sleep, write } from "./dom.js";
import { Feed } from "./feed.js";
import { Screen } from "./screen.js";
import { backOff } from "./status.js";

const POLL_MILLISECONDS = 400;
/** The board eases into each new view in the time that its ticks would take, up to this. */
const MAX_EASE_MILLISECONDS = 700;

/** Keeps the screen on the latest that the seat has been told. */
class Follower {
  #fetchPage;
  #screen;
  #feed;
  #seat;
  #wake = () => {};
  #due = false;
  #animation = 0;

  /**
   * @param {() => Promise<PlayerPage>} fetchPage
   * @param {PlayerPage} first
   * @param {Screen} screen
   */
  constructor(fetchPage, first, screen) {
    this.#fetchPage = fetchPage;
    this.#screen = screen;
    this.#feed = new Feed(first);
    this.#seat = first.seat;
    this.latest = first;
    this.#show(first);
  }

  /** Fetches the page again without waiting for the next poll. */
  refresh() {
    this.#due = true;
    this.#wake();
  }

  async run() {
    while (!this.latest.result) {
      if (!this.#due)
        await Promise.race([sleep(POLL_MILLISECONDS), new Promise((resolve) => (this.#wake = () => resolve(null)))]);
      this.#due = false;
      const page = await this.#fetchPage().catch(backOff);
      if (!page) continue;
      flag(part("warning"), "");
      if (JSON.stringify(page) !== JSON.stringify(this.latest)) this.#show(page);
    }
  }

  /** @param {PlayerPage} page */
  #show(page) {
    this.#ease(this.latest.frame, page.frame, page.ticksPerSecond);
    this.latest = page;
    this.#feed.extend(page.events);
    this.#feed.show(page.frame.tick);
    this.#screen.showEnding(page.result);
  }

  /** @type {(from: Frame, to: Frame, ticksPerSecond: number) => void} */
  #ease(from, to, ticksPerSecond) {
    const started = performance.now();
    const duration = Math.min((1000 * (to.tick - from.tick)) / ticksPerSecond, MAX_EASE_MILLISECONDS);
    // The scoreboard and the cards change at once; only the board moves.
    const leaving = { ...to, board: from.board };
    const step = () => {
      const mix = duration ? (performance.now() - started) / duration : 1;
      this.#screen.show(mix < 1 ? { frame: leaving, next: to, mix } : { frame: to, next: to, mix: 0 }, this.#seat);
      if (mix < 1) this.#animation = requestAnimationFrame(step);
    };
    cancelAnimationFrame(this.#animation);
    step();
  }
}

/**
 * Shows a seat's view. Only a click opens its socket, so that loading the page claims nothing.
 * @param {() => Promise<PlayerPage>} fetchPage
 * @param {string} address of the seat's socket
 */
export async function takeSeat(fetchPage, address) {
  const first = await fetchPage();
  const { createControls } = await import(`../games/${first.game}/controls.js`);
  const screen = await Screen.open(first, []);
  const follower = new Follower(fetchPage, first, screen);
  const prompt = (/** @type {string} */ text) => write(part("console-status"), text);
  part("console").hidden = false;
  prompt(`You are watching as ${first.seats[first.seat].alias}.`);

  part("take").onclick = () => {
    part("take").hidden = true;
    const socket = Object.assign(new WebSocket(address), { binaryType: "arraybuffer" });
    const seated = new AbortController();
    let refusal = "The seat cannot be taken: another player may have it.";
    socket.onopen = () => {
      refusal = "The connection was lost.";
      prompt("You have the seat. Waiting for play to begin…");
      /** @type {Controls<unknown>} */
      const controls = createControls({
        panel: part("console-controls"),
        send: socket.send.bind(socket),
        prompt,
        signal: seated.signal,
      });
      socket.onmessage = ({ data }) => {
        controls.receive(data);
        follower.refresh();
      };
      part("board").onclick = ({ offsetX: x, offsetY: y }) => {
        const place = screen.painter.locate?.({ x, y });
        if (place) controls.point?.(place, follower.latest);
      };
    };
    socket.onclose = () => {
      seated.abort();
      part("board").onclick = null;
      part("console-controls").replaceChildren();
      if (follower.latest.result) return;
      part("take").hidden = false;
      prompt(refusal);
    };
  };

  void follower.run().then(() => {
    part("take").hidden = part("console-controls").hidden = true;
    prompt("The episode is over.");
  });
}
