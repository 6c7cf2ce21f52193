// The parts of the list of answers.

/** @import { Answer, Attempt, Call } from "./api.js" */
import { button, complain, make, sentence } from "../shell/dom.js";
import { count, spent } from "./api.js";

/** Of the replies that gave one order, this many are shown. */
const MAX_REPLIES = 10;

/**
 * A value and its noise, in figures and as a dot on a bar. The list sets the scale.
 * @type {(valued: {value: number | null, margin: number, exact?: boolean}, decimals: number) => HTMLElement[]}
 */
export function worth({ value, margin, exact }, decimals) {
  const plot = Object.assign(make("span", "plot"), { ariaHidden: "true" });
  if (value === null) return [make("span", ""), make("span", "worth", "–")];
  plot.style.setProperty("--value", String(value));
  plot.style.setProperty("--margin", String(margin));
  plot.append(make("i", "bar"), make("i", "dot"));
  const noise = Number(margin.toFixed(decimals)) ? `±${margin.toFixed(decimals)}` : "±0";
  const figures = [make("b", "", value.toFixed(decimals)), make("small", "", exact ? "exact" : noise)];
  return [plot, make("span", "worth", ...figures)];
}

/** @type {(label: string, action: () => void) => HTMLElement} */
export const smallButton = (label, action) => Object.assign(button(label, action), { className: "button small" });

/**
 * A line that opens onto more.
 * @type {(key: string, lead: HTMLElement, title: (Node | string)[], figures: Node[], more: Node[]) => HTMLElement}
 */
export function row(key, lead, title, figures, more) {
  const heading = make("summary", "line", lead, make("span", "line-title", ...title), ...figures);
  const node = make("details", "answer", heading, make("div", "more", ...more));
  node.dataset.key = key;
  return node;
}

/** @type {(answer: Answer) => HTMLElement[]} */
export const outcomeOf = ({ outcome, kind }) => [
  make("p", "outcome", ...(kind ? [make("span", "chip", kind), " "] : []), outcome ? sentence(outcome) : ""),
];

/**
 * Fetches the raw replies to some questions into a box.
 * @type {(call: Call, questions: string[], box: HTMLElement) => Promise<void>}
 */
export async function showReplies(call, questions, box) {
  try {
    const shown = questions.slice(0, MAX_REPLIES);
    const replies = await Promise.all(shown.map((question) => call("replies", { question })));
    const parts = replies.flatMap((tries, i) =>
      tries.flatMap(({ text, fault }, retry) => [
        make("span", "label", `Raw reply ${shown[i]}${retry ? ", asked once more" : ""}`),
        ...(fault ? [make("p", "obstacle", sentence(fault))] : []),
        make("pre", "", text || "(empty)"),
      ]),
    );
    const rest = questions.length - shown.length;
    box.replaceChildren(...parts, ...(rest ? [make("p", "aside", `And ${rest} more, on the run's page.`)] : []));
  } catch (error) {
    const message = make("p", "obstacle");
    complain(message, error);
    box.replaceChildren(message);
  }
}

/** @type {(diff: string) => HTMLElement} */
export function showDiff(diff) {
  /** @type {Record<string, "ins" | "del" | undefined>} */
  const tags = { "+": "ins", "-": "del" };
  return make("pre", "diff", ...diff.split("\n").map((line) => make(tags[line[0]] ?? "span", "", line)));
}

/** @type {(run: number) => HTMLElement} */
export const runLink = (run) => Object.assign(make("a", "", `run ${run}`), { href: `../../runs/${run}` });

/** @type {(run: number) => HTMLElement} */
const compareLink = (run) =>
  Object.assign(make("a", "", "compare in episodes"), {
    href: `../../new?from=${run}`,
    title: "Opens a comparison of this edit with the original. Nothing is spent yet",
  });

/**
 * What an attempt has come to, and what it has cost.
 * @type {(attempt: Attempt, stop: () => void) => HTMLElement[]}
 */
export function standing(attempt, stop) {
  const answered = attempt.answers.reduce((sum, { questions }) => sum + questions.length, 0);
  const extent = answered < attempt.asked ? `${answered} of ${attempt.asked} answers` : count(answered, "answer");
  const facts = make("p", "facts-line", `${extent} · ${spent(attempt)} · `, runLink(attempt.run));
  if (attempt.diff && attempt.finished) facts.append(" · ", compareLink(attempt.run));
  const trouble = Object.assign(make("p", "obstacle"), { role: "alert" });
  complain(trouble, attempt.trouble);
  if (!attempt.running) return [make("p", "verdict", attempt.words), facts, trouble];
  const stopper = smallButton("Stop", stop);
  stopper.dataset.key = `stop ${attempt.key}`;
  return [make("div", "tools", make("span", "source busy", "Asking…"), stopper), facts, trouble];
}
