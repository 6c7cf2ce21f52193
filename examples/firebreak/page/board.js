// Firebreak's board. It only paints: a frame's board is the game's View, as JSON.

/** @import { Brush, Painter, Point, Seat } from "../../shell/types.js" */
import {
  at,
  between,
  box,
  Camera,
  disc,
  fade,
  gear,
  glow,
  INK,
  line,
  oval,
  PAPER,
  text,
  TURN,
} from "../../shell/paint.js";

/** @typedef {Point & {water: number, order: Point}} Member */
/** @typedef {{map: string[], wind: string, forecast?: string, crew: Member[]}} View */

const [WIDTH, HEIGHT] = [16, 10];
const WINDS = ["east", "south", "west", "north"];

/**
 * How each character of the map is drawn, about the middle of its cell.
 * @type {Record<string, (brush: Brush, flicker: number) => void>}
 */
const CELLS = {
  T(brush) {
    line(brush, [0, -0.18, 0.34, 0.34, -0.34, 0.34], { fill: "#1f6b45" });
    line(brush, [0, -0.42, 0.25, 0.06, -0.25, 0.06], { fill: "#2f8f5b" });
  },
  H(brush) {
    box(brush, -0.28, -0.05, 0.56, 0.4, { fill: "#f1e6cf" });
    line(brush, [0, -0.4, 0.4, -0.03, -0.4, -0.03], { fill: "#c9553f" });
    box(brush, -0.07, 0.1, 0.14, 0.25, { fill: "#5a4030" });
  },
  "~": (brush) => oval(brush, 0, 0, 0.44, 0.36, { fill: "#3b86c9", stroke: "#8fd0ff", width: 0.05 }),
  ".": (brush) => box(brush, -0.46, -0.46, 0.92, 0.92, { fill: "#2b2622", round: 0.15 }),
  "*"(brush, flicker) {
    glow(brush, 0, 0, 0.95, "#ff7a2f", 0.6);
    line(brush, [0.1 * flicker, -0.48, 0.3, 0.14, 0.14, 0.38, -0.14, 0.38, -0.3, 0.14], { fill: "#ff6a2b" });
    oval(brush, 0, 0.18, 0.14, 0.2 + 0.03 * flicker, { fill: "#ffd76a" });
  },
};

/**
 * @param {unknown} _settings
 * @param {Seat[]} seats
 * @returns {Painter<View>}
 */
export function createPainter(_settings, seats) {
  const camera = new Camera();
  const span = { width: WIDTH + 1.4, height: HEIGHT + 2.2 };
  return {
    aspect: span.width / span.height,
    // The order form has fields called x and y, so a click fills them in.
    locate(pixel) {
      const { x, y } = camera.place(pixel);
      return { x: Math.round(x), y: Math.round(y) };
    },
    project: camera.pixel,
    draw(brush, scene) {
      const { board, next, mix, time } = scene;
      camera.frame(scene, { x: WIDTH / 2 - 0.8, y: HEIGHT / 2 - 0.5 }, span);
      camera.apply(brush);
      drawMap(brush, board, time);
      return board.crew.map((member, seat) => {
        const place = between(member, next.crew[seat], mix);
        // Members who share a cell stand a little apart.
        const sharing = board.crew.filter(({ x, y }) => x === member.x && y === member.y);
        place.x += 0.5 * (1 - mix) * (sharing.indexOf(member) - (sharing.length - 1) / 2);
        drawMember(brush, { ...member, ...place, order: next.crew[seat].order }, seats[seat]);
        return camera.pixel({ x: place.x, y: place.y - 0.55 });
      });
    },
  };
}

/** @type {(brush: Brush, view: View, time: number) => void} */
function drawMap(brush, { map, wind, forecast }, time) {
  box(brush, -0.55, -0.55, WIDTH + 0.1, HEIGHT + 0.1, { fill: "#14291e", round: 0.2 });
  for (let x = 0; x < WIDTH; x++) text(brush, String(x), x, -0.9, 0.4, "#7f8ca1");
  map.forEach((row, y) => {
    text(brush, String(y), -0.95, y, 0.4, "#7f8ca1");
    [...row].forEach((cell, x) => at(brush, { x, y }, () => CELLS[cell](brush, Math.sin(5 * time + 3 * x + 7 * y))));
  });
  at(brush, { x: WIDTH - 1, y: HEIGHT + 0.05, angle: (WINDS.indexOf(wind) * TURN) / 4 }, () => {
    line(brush, [-0.3, 0, 0.3, 0, 0.08, -0.2, 0.3, 0, 0.08, 0.2], { stroke: PAPER, width: 0.08 });
  });
  text(brush, `Wind blows ${wind}${forecast ? `, then ${forecast}` : ""}`, WIDTH / 2 - 0.5, HEIGHT + 0.05, 0.48, PAPER);
}

/** @type {(brush: Brush, member: Member, seat: Seat) => void} */
function drawMember(brush, { x, y, water, order }, { colour, badge }) {
  line(brush, [x, y, order.x, order.y], { stroke: fade(colour, 0.7), width: 0.05, dash: [0.15, 0.15] });
  box(brush, order.x - 0.46, order.y - 0.46, 0.92, 0.92, { stroke: colour, width: 0.05, round: 0.15 });
  at(brush, { x, y }, () => {
    gear(brush, 0.46, x + y, { fill: colour, stroke: INK, width: 0.05 });
    text(brush, badge, 0, 0, 0.48, INK);
    for (let drop = 0; drop < water; drop++) {
      disc(brush, 0.24 * (drop - (water - 1) / 2), 0.48, 0.11, { fill: "#8fd0ff", stroke: INK, width: 0.03 });
    }
  });
}
