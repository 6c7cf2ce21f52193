/** @import { Bill, Brush, Moment, Renderer, Toggle, Verdict } from "./types.js" */
import { Bubbles } from "./bubbles.js";
import { Cards } from "./cards.js";
import { button, flag, make, part, tint, write } from "./dom.js";
import { Scorebug } from "./scorebug.js";
import { SPECTATOR } from "./types.js";

/** Everything that shows a moment: the board, its overlays, the scorebug and the seats' cards. */
export class Screen {
  #canvas = /** @type {HTMLCanvasElement} */ (part("board"));
  #brush = /** @type {Brush} */ (this.#canvas.getContext("2d"));
  #scorebug = new Scorebug();
  #speech = { label: "Speech", key: "b", on: true };
  #bill;
  #cards;
  #bubbles;
  /** @type {{moment: Moment, eye: number} | undefined} */
  #last;

  /**
   * Loads a game's renderer and reveals the viewer.
   * @param {Bill} bill
   * @param {string[]} names
   * @param {(seat: number) => void} [pick] called when a seat's card is chosen
   */
  static async open(bill, names, pick) {
    const { createRenderer } = await import(`../games/${bill.game}/board.js`);
    part("notice").hidden = true;
    part("viewer").hidden = false;
    return new Screen(bill, createRenderer(bill.stage, bill.seats), new Cards(bill.seats, names, pick));
  }

  /**
   * @param {Bill} bill
   * @param {Renderer<unknown>} renderer
   * @param {Cards} cards
   */
  constructor(bill, renderer, cards) {
    this.#bill = bill;
    this.#cards = cards;
    this.#bubbles = new Bubbles(bill.seats);
    this.renderer = renderer;
    this.toggles = [...renderer.toggles, this.#speech].map((toggle) => ({ ...toggle, button: this.#addToggle(toggle) }));
    document.title = `${bill.title} · Cogarena`;
    write(part("title"), bill.title);
    write(part("subtitle"), bill.subtitle);
    part("screen").style.setProperty("--aspect", String(renderer.aspect));
    new ResizeObserver(() => this.#repeat()).observe(this.#canvas);
  }

  /**
   * @param {Moment} moment
   * @param {number} eye
   */
  show(moment, eye) {
    const { frame } = moment;
    if (frame !== this.#last?.moment.frame) {
      this.#scorebug.show(frame);
      this.#cards.show(frame, eye);
      this.#showOverlays(moment, eye);
      document.documentElement.dataset.tick = String(frame.tick);
    }
    this.#last = { moment, eye };
    this.#draw(moment, eye);
  }

  /**
   * @param {Verdict | null} verdict null clears the card
   * @param {string[]} [story]
   */
  showEnding(verdict, story = []) {
    part("end-card").hidden = !verdict;
    if (!verdict) return;
    write(part("end-title"), verdict.title);
    write(part("end-detail"), verdict.detail);
    part("end-story").replaceChildren(...story.map((line) => make("li", "", line)));
  }

  #repeat() {
    if (this.#last) this.#draw(this.#last.moment, this.#last.eye);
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
   * @param {number} eye
   */
  #showOverlays({ frame }, eye) {
    part("banner").hidden = !frame.banner;
    write(part("banner-title"), frame.banner?.title);
    write(part("banner-detail"), frame.banner?.detail);
    flag(part("hurry-flag"), frame.hurry ? `» Fast forward ${frame.hurry}×` : "");
    const seat = eye === SPECTATOR ? undefined : this.#bill.seats[eye];
    flag(tint(part("eye-flag"), seat?.colour ?? ""), seat && `Only what ${seat.alias} knows`);
  }

  /**
   * @param {Moment} moment
   * @param {number} eye
   */
  #draw({ frame, next, mix }, eye) {
    const canvas = this.#canvas;
    const { clientWidth: width, clientHeight: height } = canvas;
    if (!width || !height) return;
    const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    this.#brush.clearRect(0, 0, size.width, size.height);
    this.#brush.save();
    this.#brush.scale(size.width / width, size.height / height);
    const time = frame.tick + (next.tick - frame.tick) * mix;
    const anchors = this.renderer.draw(this.#brush, { width, height, board: frame.board, next: next.board, mix, time, eye });
    this.#brush.restore();
    this.#bubbles.show(frame.cards, this.#speech.on ? anchors : [], { width, height });
  }
}
