/** @import { Header, Brush, Moment, Orders, Painter, Toggle, Headline } from "./types.js" */
import { Bubbles } from "./bubbles.js";
import { Cards } from "./cards.js";
import { button, flag, make, part, tint, write } from "./dom.js";
import { Listing } from "./listing.js";
import { Overlay } from "./overlay.js";
import { at } from "./paint.js";
import { Scoreboard } from "./scoreboard.js";
import { SPECTATOR } from "./types.js";

/** Everything that shows a moment: the board, its overlays, the scoreboard and the seats' cards. */
export class Screen {
  #canvas = /** @type {HTMLCanvasElement} */ (part("board"));
  #brush = /** @type {Brush} */ (this.#canvas.getContext("2d"));
  #scoreboard = new Scoreboard();
  #listing = new Listing();
  #overlay = new Overlay();
  #speech = { label: "Speech", key: "b", on: true };
  #header;
  #cards;
  #bubbles;
  /** @type {{moment: Moment, observer: number} | undefined} */
  #last;

  /**
   * Loads a game's painter and reveals the viewer.
   * @param {Header} header
   * @param {string[]} names
   * @param {(seat: number) => void} [pick] called when a seat's card is chosen
   */
  static async open(header, names, pick) {
    const { createPainter } = await import(`../games/${header.game}/board.js`);
    part("notice").hidden = true;
    part("viewer").hidden = false;
    return new Screen(header, createPainter(header.layout, header.seats), new Cards(header.seats, names, pick));
  }

  /**
   * @param {Header} header
   * @param {Painter<unknown>} painter
   * @param {Cards} cards
   */
  constructor(header, painter, cards) {
    this.#header = header;
    this.#cards = cards;
    this.#bubbles = new Bubbles(header.seats);
    this.painter = painter;
    this.toggles = [...(painter.toggles ?? []), this.#speech].map((toggle) => ({
      ...toggle,
      button: this.#addToggle(toggle),
    }));
    if (painter.symbols || header.scoring) {
      const open = async () => (await import("./key.js")).openKey(painter.symbols ?? [], header.scoring ?? "");
      const key = { label: "Key", key: "i", on: false, button: button("Key", open) };
      key.button.title = "What the board's symbols mean";
      this.toggles.push(key);
      part("toggles").append(key.button);
    }
    document.title = `${header.title} · Cogarena`;
    write(part("title"), header.title);
    write(part("subtitle"), header.subtitle);
    part("screen").style.setProperty("--aspect", String(painter.aspect));
    part("moves").classList.toggle("drawn", Boolean(painter.project));
    part("listing").hidden = !header.listsBoard;
    new ResizeObserver(() => this.#repeat()).observe(this.#canvas);
  }

  /**
   * @param {Moment} moment
   * @param {number} observer
   */
  show(moment, observer) {
    const { frame } = moment;
    if (frame !== this.#last?.moment.frame) {
      this.#scoreboard.show(frame);
      this.#cards.show(frame, observer);
      this.#showFlags(moment, observer);
      document.documentElement.dataset.tick = String(frame.tick);
    }
    this.#last = { moment, observer };
    this.#draw(moment, observer);
  }

  /** @param {Orders | undefined} orders to draw over the board from now on */
  showOrders(orders) {
    if (this.#overlay.set(orders)) this.#repeat();
  }

  /**
   * @param {Headline | null} result null clears the card
   * @param {string[]} [story]
   */
  showEnding(result, story = []) {
    part("end-card").hidden = !result;
    if (!result) return;
    write(part("end-title"), result.title);
    write(part("end-detail"), result.detail);
    part("end-story").replaceChildren(...story.map((line) => make("li", "", line)));
  }

  #repeat() {
    if (this.#last) this.#draw(this.#last.moment, this.#last.observer);
  }

  /** @param {Toggle} toggle */
  #addToggle(toggle) {
    const control = button(toggle.label, () => {
      toggle.on = !toggle.on;
      control.ariaPressed = String(toggle.on);
      this.#repeat();
    });
    control.ariaPressed = String(toggle.on);
    part("toggles").append(control);
    return control;
  }

  /**
   * @param {Moment} moment
   * @param {number} observer
   */
  #showFlags({ frame }, observer) {
    part("banner").hidden = !frame.banner;
    write(part("banner-title"), frame.banner?.title);
    write(part("banner-detail"), frame.banner?.detail);
    flag(part("speed-flag"), frame.speedUp ? `» Fast forward ${frame.speedUp}×` : "");
    const seat = observer === SPECTATOR ? undefined : this.#header.seats[observer];
    flag(tint(part("seat-flag"), seat?.colour ?? ""), seat && `Only what ${seat.alias} knows`);
    if (this.#header.listsBoard) this.#listing.show(frame.board, this.#header, seat);
  }

  /**
   * @param {Moment} moment
   * @param {number} observer
   */
  #draw({ frame, next, mix }, observer) {
    const canvas = this.#canvas;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!width || !height) return;
    const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    this.#brush.clearRect(0, 0, size.width, size.height);
    if (frame.board === null) return; // The opening position is still secret.
    this.#brush.save();
    this.#brush.scale(size.width / width, size.height / height);
    const time = frame.tick + (next.tick - frame.tick) * mix;
    const focus = this.#overlay.points;
    const anchors = this.painter.draw(this.#brush, {
      width,
      height,
      board: frame.board,
      next: next.board,
      mix,
      time,
      cards: frame.cards,
      observer,
      focus,
    });
    this.#brush.restore();
    if (this.painter.project) {
      const { project } = this.painter;
      at(this.#brush, { x: 0, y: 0, scale: size.width / width }, () =>
        this.#overlay.draw(this.#brush, project, { width, height }),
      );
    }
    // Bubbles would hide the orders.
    this.#bubbles.show(frame.cards, (this.#speech.on && !focus.length && anchors) || [], { width, height });
  }
}
