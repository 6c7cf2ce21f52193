/** @import { Connection, Controls } from "../../shell/types.js" */
/** @import { Board } from "./types.js" */
import { button, make } from "../../shell/dom.js";
import { input } from "../../shell/orders.js";

/** How long the page gives a person to act before it stands still for them. */
const TICK_MILLISECONDS = 200;
const RECIPES =
  "Chop first. Salad: veg left on the chopping board. Soup: veg and meat in the pot. " +
  "Fries: veg in the fryer. Collect with a plate, and serve.";
const MOVES = [
  { action: "move_west", label: "←", keys: ["ArrowLeft", "a"] },
  { action: "move_north", label: "↑", keys: ["ArrowUp", "w"] },
  { action: "move_south", label: "↓", keys: ["ArrowDown", "s"] },
  { action: "move_east", label: "→", keys: ["ArrowRight", "d"] },
  { action: "noop", label: "Wait", keys: ["."] },
];

/**
 * @param {Connection} connection
 * @returns {Controls<Board>}
 */
export function createControls(connection) {
  /** The step that awaits an answer, the move pressed for it, and the one held down. */
  let [step, pressed, held] = [-1, "", ""];
  let timer = 0;
  /** The page lets no tick go by until the person's first move. */
  let begun = false;

  function answer() {
    if (step < 0 || ((stepwise.checked || !begun) && !pressed)) return;
    connection.send(
      JSON.stringify({ type: "action", action_name: pressed || held || "noop", request_id: `step-${step}` }),
    );
    [step, pressed] = [-1, ""];
  }

  /** @param {string} action */
  function press(action) {
    pressed = action;
    if (stepwise.checked || !begun) answer();
    begun = true;
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const move = MOVES.find(({ keys }) => keys.includes(event.key));
    if (!move || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.type === "keyup") held = held === move.action ? "" : held;
    else if (!event.repeat) press((held = move.action));
  }

  connection.panel.append(...MOVES.map(({ action, label }) => button(label, () => press(action))));
  const stepwise = input(connection.panel, "One tick a move", { type: "checkbox" });
  stepwise.onchange = answer;
  connection.panel.append(make("span", "aside", RECIPES));
  for (const type of /** @type {const} */ (["keydown", "keyup"]))
    addEventListener(type, onKey, { signal: connection.signal });
  connection.signal.addEventListener("abort", () => clearTimeout(timer));
  connection.send(JSON.stringify({ type: "register", kind: "external" }));
  return {
    repeats: true,
    point(place, { seat, frame: { board } }) {
      const cog = board.cogs.find((cog) => cog.seat === seat) ?? place;
      const [east, south] = [place.x - cog.x, place.y - cog.y];
      if (Math.abs(east) > Math.abs(south)) press(east > 0 ? "move_east" : "move_west");
      else press(south > 0 ? "move_south" : "move_north");
    },
    receive(message) {
      const frame = JSON.parse(String(message));
      if (frame.type !== "observation") return;
      step = frame.step;
      const how = "Move with the arrow keys or WASD. Walk into a station or a counter to use it.";
      connection.prompt(begun ? how : `${how} The clock starts with your first move.`);
      clearTimeout(timer);
      timer = setTimeout(answer, TICK_MILLISECONDS);
    },
  };
}
