// The player's page: one seat's own view, and the means to play it by hand.

/** @import { Frame, PlayerPage, Controls } from "./types.js" */
import { flag, focusFirst, part, sentence, sleep, write } from "./dom.js";
import { Feed } from "./feed.js";
import { Screen } from "./screen.js";
import { backOff } from "./status.js";

const POLL_MILLISECONDS = 400;
/** The board eases into each new view in the time that its ticks would take, up to this. */
const MAX_EASE_MILLISECONDS = 700;

/** @param {string} text */
const prompt = (text) => write(part("console-status"), text);

/** Keeps the screen on the latest that the seat has been told. */
class Follower {
  #fetchPage;
  #screen;
  #feed;
  #seat;
  #wake = () => {};
  #due = false;
  #animation = 0;
  /** How many events there had been when the person last gave an order. */
  #seen = Infinity;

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
    this.#draw(first);
  }

  /** Fetches the page again without waiting for the next poll. */
  refresh() {
    this.#due = true;
    this.#wake();
  }

  /** Has the main events from here on listed beside the controls, since play may go far before the next turn. */
  recapFromNow() {
    this.#seen = this.latest.events.length;
    // Its line keeps its room from now on, so that the board does not change size under the pointer.
    part("recap").hidden = false;
    write(part("recap"));
  }

  async run() {
    while (!this.latest.result) {
      if (!this.#due)
        await Promise.race([sleep(POLL_MILLISECONDS), new Promise((resolve) => (this.#wake = () => resolve(null)))]);
      this.#due = false;
      const page = await this.#fetchPage().catch((error) => (this.latest.result ? undefined : backOff(error)));
      if (page) this.show(page);
    }
  }

  /** @param {PlayerPage} page which is dropped if a later one has overtaken it */
  show(page) {
    flag(part("warning"), "");
    const late = this.latest.result || page.frame.tick < this.latest.frame.tick;
    if (!late && JSON.stringify(page) !== JSON.stringify(this.latest)) this.#draw(page);
  }

  /** @param {PlayerPage} page */
  #draw(page) {
    this.#ease(this.latest.frame, page.frame, page.ticksPerSecond);
    this.latest = page;
    this.#feed.extend(page.events);
    this.#feed.show(page.frame.tick);
    this.#screen.showEnding(page.result);
    const news = page.events.slice(this.#seen).flatMap(({ mark, text }) => (mark ? sentence(text) : []));
    write(part("recap"), news.length ? `Since your last order: ${news.join(" ")}` : "");
    if (!page.result) return;
    part("take").hidden = part("console-controls").hidden = true;
    prompt("The episode is over.");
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
 * Drops the second click of a double click, which would give the next turn's order too.
 * @param {MouseEvent} event
 */
function dropRepeat(event) {
  // A button that is named only by its aria-label changes the form, and sends nothing.
  const orders = event.target instanceof Element && event.target.matches("#board, #console button:not([aria-label])");
  if (event.detail < 2 || !orders) return;
  event.preventDefault();
  event.stopPropagation();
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
  part("console").hidden = false;
  part("take").focus({ preventScroll: true });
  prompt(`You are watching as ${first.seats[first.seat].alias}.`);
  const follower = new Follower(fetchPage, first, screen);

  /** @type {(socket: WebSocket, signal: AbortSignal) => void} */
  const play = (socket, signal) => {
    prompt("You have the seat. Waiting for play to begin…");
    const ordered = () => {
      follower.recapFromNow();
      prompt("Order sent. Waiting for your next turn…");
    };
    const panel = part("console-controls");
    /** @type {Controls<unknown>} */
    const controls = createControls({ panel, send: socket.send.bind(socket), prompt, ordered, signal });
    focusFirst(panel);
    socket.onmessage = ({ data }) => {
      if (!follower.latest.result) controls.receive(data);
      follower.refresh();
    };
    /** @param {MouseEvent} click */
    const point = ({ offsetX: x, offsetY: y }) => {
      const place = screen.painter.locate?.({ x, y });
      if (place) controls.point?.(place, follower.latest);
    };
    part("board").addEventListener("click", point, { signal });
    if (!controls.repeats) addEventListener("click", dropRepeat, { signal, capture: true });
  };

  part("take").onclick = () => {
    part("take").hidden = true;
    const socket = Object.assign(new WebSocket(address), { binaryType: "arraybuffer" });
    const seated = new AbortController();
    let refusal = "The seat cannot be taken: another player may have it.";
    socket.onopen = () => {
      refusal = "The connection was lost.";
      play(socket, seated.signal);
    };
    socket.onclose = async () => {
      seated.abort();
      part("console-controls").replaceChildren();
      // The server closes the socket when the episode ends, which only a fresh page can tell from a fault.
      const page = await fetchPage().catch(() => follower.latest);
      follower.show(page);
      if (page.result) return;
      part("take").hidden = false;
      prompt(refusal);
    };
  };

  void follower.run();
}
