/** @import { Frame, Seat } from "./types.js" */
import { make, part, tint, write } from "./dom.js";

/** More seats than this get smaller cards, in rows. */
const MAX_FULL_CARDS = 7;

/**
 * @param {Seat} seat
 * @param {string} name
 */
function createCard(seat, name = "") {
  const status = make("span", "card-status");
  const meter = make("span", "meter");
  const order = make("span", "card-order");
  const identity = [
    make("span", "badge", seat.badge),
    make("span", "card-alias", seat.alias),
    make("span", "card-name", name),
  ];
  const root = tint(make("button", "card panel", ...identity, status, meter, order), seat.colour);
  root.title = name;
  return { root, status, meter, order };
}

/** A card for each seat, which is also the button that shows only what it knows. */
export class Cards {
  #cards;

  /**
   * @param {Seat[]} seats
   * @param {string[]} names
   * @param {(seat: number) => void} [pick]
   */
  constructor(seats, names, pick) {
    this.#cards = seats.map((seat, i) => createCard(seat, names[i]));
    this.#cards.forEach(({ root }, seat) => {
      root.disabled = !pick;
      root.onclick = () => pick?.(seat);
    });
    // Team-mates share a colour, and sit together.
    const side = (/** @type {number} */ seat) => seats.findIndex((other) => other.colour === seats[seat].colour);
    const order = [...seats.keys()].sort((a, b) => side(a) - side(b));
    part("cards").classList.toggle("crowded", seats.length > MAX_FULL_CARDS);
    part("cards").append(...order.map((seat) => this.#cards[seat].root));
  }

  /**
   * @param {Frame} frame
   * @param {number} observer
   */
  show(frame, observer) {
    frame.cards.forEach((card, seat) => {
      const { root, status, meter, order } = this.#cards[seat];
      root.ariaPressed = String(seat === observer);
      root.classList.toggle("out", Boolean(card.out));
      root.classList.toggle("acting", Boolean(card.acting));
      write(status, [card.status, card.score].filter(Boolean).join(" · "));
      write(order, card.order);
      write(meter, card.meter?.label);
      meter.hidden = !card.meter;
      meter.style.setProperty("--fill", String(card.meter?.fill ?? 0));
    });
  }
}
