/** @import { Account, Header, Review } from "./types.js" */
import { make, part, reveal, sentence, timecode, tint } from "./dom.js";
import { lossText } from "./findings.js";

/** @type {(review: Review, header: Header, account: Account) => HTMLElement} */
function showOrder(review, header, { seat, turn, order, outcome, kind }) {
  const { alias, colour } = header.seats[seat];
  const mistake = review.mistakes.find((mistake) => mistake.turn === turn && mistake.seat === seat);
  const line = make(
    "span",
    "order",
    ...(mistake ? [make("span", "points loss", lossText(review, mistake.loss))] : []),
    make("b", "alias", `${alias} `),
    order,
    make("span", "outcome", ...(kind ? [make("span", "chip", kind), " "] : []), outcome ? sentence(outcome) : ""),
  );
  return tint(line, colour);
}

/** Each of a side's turns, with its orders and what came of them. */
export class TurnList {
  /** @type {Map<number | undefined, HTMLElement>} */
  #rows = new Map();
  /** @type {HTMLElement | undefined} */
  #current;

  /**
   * @param {Review} review
   * @param {Header} header
   * @param {(tick: number) => void} stopAt
   */
  constructor(review, header, stopAt) {
    for (const { turn, tick, value } of review.curve) {
      const accounts = review.turns.filter((account) => account.turn === turn);
      if (!accounts.length) continue;
      const when = [!header.turns && timecode(tick, header), accounts[0].phase].filter(Boolean).join(" · ");
      const heading = make(
        "span",
        "turn-heading",
        make("b", "", `Turn ${turn}`),
        make("span", "", when),
        make("span", "", `value ${value.toFixed(review.decimals)}`),
      );
      const row = make("button", "turn", heading, ...accounts.map((account) => showOrder(review, header, account)));
      row.onclick = () => stopAt(tick);
      row.tabIndex = -1; // The comma and the full stop walk the turns.
      this.#rows.set(turn, row);
    }
    part("turns").replaceChildren(...this.#rows.values());
  }

  /** @param {number | undefined} turn */
  show(turn) {
    const row = this.#rows.get(turn);
    if (row === this.#current || part("turns").hidden) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = row;
    if (!row) return;
    row.ariaCurrent = "true";
    reveal(part("turns"), row);
  }
}
