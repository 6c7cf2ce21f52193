/** @import { Brush, Point, Painter, Scene, Seat } from "../../shell/types.js" */
/** @import { Board, Rect, Layout } from "./types.js" */
import { at, between, box, Camera, disc, fade, INK, line, PAPER, swing, text } from "../../shell/paint.js";
import { drawArms, drawArrow, drawCarrier, drawCouch, drawKnock, drawTracks } from "./couch.js";
import { listSymbols } from "./symbols.js";
import { CLEARED, drawDoor, drawFloor, drawGoal, drawWalls, meets } from "./warehouse.js";

/** The following camera shows at least this many metres, and on a wide screen keeps to this many pixels a metre. */
const FOLLOW_SPAN = { width: 11, height: 7 };
const FOLLOW_SCALE = 62;
/** The metres that it keeps round any orders. */
const FOCUS_MARGIN = 1.8;
/** The map in the corner takes this share of the screen's width. */
const MAP_SHARE = 0.18;
const MARGIN = 8;
const MIN_LEGEND_WIDTH = 560;

/**
 * @param {Scene<Board>} scene
 * @returns {Board}
 */
function ease({ board, next, mix }) {
  const carriers = board.carriers.map((carrier, seat) => {
    const { force, strain } = next.carriers[seat];
    return {
      ...carrier,
      force, // A frame has the force that led to it, so the one at work now is the next frame's.
      strain: carrier.strain && between(carrier.strain, strain ?? carrier.strain, mix),
    };
  });
  return { ...board, ...between(board, next, mix), angle: swing(board.angle, next.angle, mix), carriers };
}

/**
 * What the following camera shows: the couch, and any orders that are drawn.
 * @param {Scene<Board>} scene
 * @param {Point} couch
 */
function closeUp({ width, focus }, couch) {
  const [xs, ys] = [[couch.x, ...focus.map(({ x }) => x)], [couch.y, ...focus.map(({ y }) => y)]];
  const middle = (/** @type {number[]} */ values) => (Math.min(...values) + Math.max(...values)) / 2;
  const extent = (/** @type {number[]} */ values) => Math.max(...values) - Math.min(...values) + 2 * FOCUS_MARGIN;
  return {
    centre: { x: middle(xs), y: middle(ys) },
    span: {
      width: Math.max(FOLLOW_SPAN.width, width / FOLLOW_SCALE, extent(xs)),
      height: Math.max(FOLLOW_SPAN.height, extent(ys)),
    },
  };
}

/**
 * @param {Layout} layout
 * @param {Seat[]} seats
 * @returns {Painter<Board>}
 */
export function createPainter(layout, seats) {
  const camera = new Camera();
  const follow = { label: "Follow", key: "f", on: true };
  return {
    aspect: 1.5,
    toggles: [follow],
    symbols: listSymbols(seats),
    locate: camera.place,
    project: camera.pixel,
    draw(brush, scene) {
      const board = ease(scene);
      const { centre, span } = closeUp(scene, board);
      if (follow.on) camera.frame(scene, centre, span, layout);
      else camera.frame(scene, { x: layout.width / 2, y: layout.height / 2 }, layout);
      const view = {
        ...camera.place({ x: 0, y: 0 }),
        width: scene.width / camera.scale,
        height: scene.height / camera.scale,
      };

      brush.save();
      camera.apply(brush);
      box(brush, 0, 0, layout.width, layout.height, {});
      brush.clip();
      drawWarehouse(brush, layout, board, view);
      // The carriers' own arrows would be taken for orders.
      const carriers = board.carriers.map(({ offset }) => ({ offset }));
      const handles = drawCrew(brush, layout, scene.focus.length ? { ...board, carriers } : board, seats);
      for (const knock of board.knocks ?? []) drawKnock(brush, knock);
      brush.restore();

      if (follow.on && !board.known) drawMap(brush, layout, board, scene.width, view.x <= 0);
      if (scene.width >= MIN_LEGEND_WIDTH && !scene.focus.length) drawLegend(brush, scene);
      // Speech goes on the side of each carrier that is away from the couch.
      return handles.map(({ x, y }) => {
        const below = y > board.y + layout.cogRadius;
        return { ...camera.pixel({ x, y: y + (below ? 2.5 : -2.5) * layout.cogRadius }), below };
      });
    },
  };
}

/**
 * @param {Brush} brush
 * @param {Layout} layout
 * @param {Board} board
 * @param {Rect} view
 */
function drawWarehouse(brush, layout, board, view) {
  const { known, doorsCleared } = board;
  drawFloor(brush, layout, view);
  if (!known) drawRoute(brush, layout, 0.06);
  drawTracks(brush, board);
  drawWalls(
    brush,
    layout.walls.filter((wall, i) => meets(view, wall) && (!known || known.walls.includes(i))),
  );
  if (known) {
    const fog = brush.createRadialGradient(board.x, board.y, 0.8 * known.radius, board.x, board.y, 1.05 * known.radius);
    fog.addColorStop(0, fade(INK, 0));
    fog.addColorStop(1, fade(INK, 0.88));
    box(brush, view.x, view.y, view.width, view.height, { fill: fog });
  }
  drawGoal(brush, layout.goal);
  layout.doors.forEach((door, i) => {
    if (known && (i < doorsCleared || i >= doorsCleared + known.doors)) return;
    drawDoor(brush, door, i < doorsCleared ? "cleared" : i === doorsCleared ? "next" : "later");
  });
}

/**
 * @param {Brush} brush
 * @param {Layout} layout
 * @param {number} width
 */
function drawRoute(brush, layout, width) {
  line(
    brush,
    layout.route.flatMap(({ x, y }) => [x, y]),
    { stroke: fade(PAPER, 0.22), width, dash: [5 * width, 5 * width] },
  );
}

/**
 * @param {Brush} brush
 * @param {Layout} layout
 * @param {Board} board
 * @param {Seat[]} seats
 * @returns {Point[]} where each carrier stands
 */
function drawCrew(brush, { couch, cogRadius }, board, seats) {
  const { x, y, angle, carriers } = board;
  const lift = board.dropped ? 0.04 : 0.18;
  at(brush, { x: x + lift / 2, y: y + lift, angle }, () => {
    box(brush, -couch.length / 2, -couch.width / 2, couch.length, couch.width, { fill: fade(INK, 0.4), round: 0.3 });
  });
  at(brush, { x, y, angle }, () => {
    drawCouch(brush, couch, board.damage);
    if (!board.dropped) carriers.forEach((carrier, seat) => drawArms(brush, carrier, couch, seats[seat].colour));
  });
  return carriers.map((carrier, seat) => {
    const place = { x: x + carrier.offset * Math.cos(angle), y: y + carrier.offset * Math.sin(angle) };
    drawCarrier(brush, carrier, place, seats[seat], cogRadius);
    return place;
  });
}

/**
 * @param {Brush} brush
 * @param {Layout} layout
 * @param {Board} board
 * @param {number} screenWidth
 * @param {boolean} right the map keeps behind the couch, on the left, once there is room there
 */
function drawMap(brush, layout, board, screenWidth, right) {
  const width = screenWidth * MAP_SHARE;
  at(brush, { x: right ? screenWidth - width - MARGIN : MARGIN, y: MARGIN, scale: width / layout.width }, () => {
    box(brush, 0, 0, layout.width, layout.height, { fill: "#46505f", stroke: "#8e9bb0", width: 0.5, round: 1 });
    brush.clip();
    brush.beginPath();
    for (const wall of layout.walls) brush.rect(wall.x, wall.y, wall.width, wall.height);
    brush.fillStyle = "#11151d";
    brush.fill();
    box(brush, layout.goal.x, layout.goal.y, layout.goal.width, layout.goal.height, { fill: fade(CLEARED, 0.7) });
    drawRoute(brush, layout, 0.25);
    line(
      brush,
      [...(board.trail ?? []), board].flatMap(({ x, y }) => [x, y]),
      { stroke: "#ffc857", width: 0.45 },
    );
    disc(brush, board.x, board.y, 1, { fill: PAPER, stroke: INK, width: 0.3 });
  });
}

/**
 * @param {Brush} brush
 * @param {{width: number, height: number}} screen
 */
function drawLegend(brush, { width, height }) {
  at(brush, { x: width - 226 - MARGIN, y: height - 15 - MARGIN }, () => {
    box(brush, 0, -15, 226, 30, { fill: fade(INK, 0.8), round: 6 });
    ["force", "felt strain"].forEach((label, i) => {
      at(brush, { x: 12 + 96 * i, y: 0, scale: 36 }, () => drawArrow(brush, { x: 0.25, y: 0 }, PAPER, i === 1));
      text(brush, label, 72 + 110 * i, 0, 14, PAPER);
    });
  });
}
