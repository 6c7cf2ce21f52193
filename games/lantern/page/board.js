/** @import { Point, Painter, Scene, Seat } from "../../shell/types.js" */
/** @import { Board, Cog, Layout } from "./types.js" */
import { Backdrop, between, box, Camera, swing } from "../../shell/paint.js";
import { drawCog, drawFind, drawGlints, drawGoal, drawSound, RADIUS } from "./cogs.js";
import { Lighting } from "./light.js";
import { listSymbols } from "./symbols.js";
import { drawCrate, drawDoor, paintFloor, paintWalls } from "./vault.js";

/** A cog never shrinks below this radius on screen. */
const MIN_COG_PIXELS = 6.5;

/**
 * Eases each cog toward its next frame, unless it is about to be put somewhere else.
 * @param {Scene<Board>} scene
 * @param {number} slack
 * @returns {Cog[]}
 */
function easeCogs({ board, next, mix }, slack) {
  return board.cogs.map((cog) => {
    const later = next.cogs.find(({ seat }) => seat === cog.seat);
    if (!later || later.hider !== cog.hider || later.state === "found") return cog;
    const turn = swing(cog.aim, later.aim, mix) - cog.aim;
    const aim = cog.aim + Math.max(-slack, Math.min(turn, slack));
    // An order that is given on this tick first shows in the next frame.
    return { ...cog, ...between(cog, later, mix), aim, goal: later.goal };
  });
}

/** @param {Scene<Board>} scene */
function easeCrates({ board: { crates = [], hunting }, next, mix }) {
  return crates.map((crate) => {
    const later = next.hunting === hunting && next.crates?.find(({ id }) => id === crate.id);
    return { ...crate, ...between(crate, later || crate, mix) };
  });
}

/**
 * @param {Layout} layout
 * @param {Seat[]} seats
 * @returns {Painter<Board>}
 */
export function createPainter(layout, seats) {
  const camera = new Camera();
  const floor = new Backdrop((brush) => paintFloor(brush, layout));
  const lighting = new Lighting(layout);
  const orders = { label: "Orders", key: "o", on: false };
  return {
    aspect: layout.width / layout.height,
    toggles: [orders],
    symbols: listSymbols(seats),
    locate: camera.place,
    project: camera.pixel,
    draw(brush, scene) {
      const { board, time, observer } = scene;
      const cogs = easeCogs(scene, layout.slack);
      camera.frame(scene, { x: layout.width / 2, y: layout.height / 2 }, layout);
      const scale = Math.max(1, MIN_COG_PIXELS / (RADIUS * camera.scale));
      camera.apply(brush);
      box(brush, 0, 0, layout.width, layout.height, {});
      brush.clip();

      floor.draw(brush);
      lighting.shadeFloor(brush, cogs, board.dark);
      paintWalls(brush, layout);
      if (!board.hunting) drawDoor(brush, layout);
      for (const crate of easeCrates(scene)) drawCrate(brush, crate, layout.crateSize, board.dark);
      lighting.addHaze(brush, cogs);
      for (const sound of board.sounds ?? []) drawSound(brush, sound);

      /** @type {Point[]} */
      const anchors = [];
      for (const cog of cogs) {
        if (orders.on || (cog.seat === observer && !scene.focus.length)) drawGoal(brush, cog, seats[cog.seat].colour);
        if (cog.seat === observer) drawGlints(brush, cog, board.glints);
        drawCog(brush, cog, seats[cog.seat], { time, scale, label: layout.labels && scale === 1 });
        anchors[cog.seat] = camera.pixel({ x: cog.x, y: cog.y - (cog.heartbeat ? 3 : 2) * RADIUS * scale });
      }
      for (const find of board.finds ?? []) drawFind(brush, find, seats[find.seat], scale);
      return anchors;
    },
  };
}
