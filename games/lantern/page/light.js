// Lantern light. The server has already cut each fan of rays short at whatever shades it.

/** @import { Brush, Point } from "../../shell/types.js" */
/** @import { Cog, Fan, Layout } from "./types.js" */
import { fade, ink, lerp, line, TURN } from "../../shell/paint.js";
import { traceWalls } from "./vault.js";

/** The light map has this many pixels to each of the board's: few enough to be quick, and to soften its edges. */
const RESOLUTION = 0.5;
const WORK_LIGHT = [160, 152, 146];
const NIGHT = [36, 46, 76];
const FLAME = "#ffdf9e";
const HAZE = "#ffb04a";
const HIDER_SIGHT = "#5d7296";

/** @typedef {{cog: Cog, fan: Fan, cone: number, reach: number}} Ray */

/**
 * @param {Brush} brush
 * @param {Point} origin
 * @param {Fan} fan
 */
function traceFan(brush, origin, fan) {
  const rim = fan.reach.flatMap((reach, i) => {
    const angle = fan.from + i * fan.step;
    return [origin.x + reach * Math.cos(angle), origin.y + reach * Math.sin(angle)];
  });
  line(brush, [origin.x, origin.y, ...rim], {});
}

/**
 * Paints with a colour that dims over distance, inside the light of one fan.
 * @param {Brush} brush
 * @param {Ray} ray
 * @param {string} colour
 * @param {number[]} alphas from the source to the rim
 * @param {(paint: CanvasGradient) => void} [use] by default, fills the fan
 */
function shine(brush, { cog, fan, cone, reach }, colour, alphas, use = (fill) => ink(brush, { fill })) {
  brush.save();
  brush.beginPath();
  brush.moveTo(cog.x, cog.y);
  brush.arc(cog.x, cog.y, reach, cog.aim - cone, cog.aim + cone);
  brush.clip();
  const paint = brush.createRadialGradient(cog.x, cog.y, 0, cog.x, cog.y, reach);
  alphas.forEach((alpha, i) => paint.addColorStop(i / (alphas.length - 1), fade(colour, alpha)));
  traceFan(brush, cog, fan);
  use(paint);
  brush.restore();
}

/** Darkens the floor everywhere that no lantern reaches. */
export class Lighting {
  #map;
  #layout;

  /** @param {Layout} layout */
  constructor(layout) {
    const size = { width: Math.ceil(layout.width * RESOLUTION), height: Math.ceil(layout.height * RESOLUTION) };
    this.#map = /** @type {Brush} */ (Object.assign(document.createElement("canvas"), size).getContext("2d"));
    this.#map.scale(size.width / layout.width, size.height / layout.height);
    this.#layout = layout;
  }

  /**
   * @param {Brush} brush
   * @param {Cog[]} cogs
   * @param {number} dark
   */
  shadeFloor(brush, cogs, dark) {
    const map = this.#map;
    const { width, height, sight } = this.#layout;
    map.globalCompositeOperation = "source-over";
    map.fillStyle = `rgb(${WORK_LIGHT.map((level, i) => lerp(level, NIGHT[i], dark)).join(" ")})`;
    map.fillRect(0, 0, width, height);
    map.globalCompositeOperation = "lighter";
    for (const cog of cogs) {
      if (cog.sight) shine(map, { cog, fan: cog.sight, cone: TURN / 2, reach: sight }, HIDER_SIGHT, [0.9, 0.6, 0.35]);
      for (const ray of this.#rays(cog))
        shine(map, ray, FLAME, ray.fan === cog.beam ? [1, 0.9, 0.68, 0.34] : [0.65, 0.42, 0.12]);
    }
    brush.globalCompositeOperation = "multiply";
    brush.drawImage(map.canvas, 0, 0, width, height);
    brush.globalCompositeOperation = "source-over";
  }

  /**
   * Adds the haze in each beam, and the gleam where it meets a wall.
   * @param {Brush} brush
   * @param {Cog[]} cogs
   */
  addHaze(brush, cogs) {
    brush.globalCompositeOperation = "lighter";
    for (const cog of cogs) {
      for (const ray of this.#rays(cog)) {
        shine(brush, ray, HAZE, ray.fan === cog.beam ? [0.5, 0.26, 0.14, 0.05] : [0.2, 0.02]);
        shine(brush, ray, HAZE, [0.7, 0.4], (fill) => {
          brush.clip();
          traceWalls(brush, this.#layout, -1.2);
          ink(brush, { fill });
        });
      }
    }
    brush.globalCompositeOperation = "source-over";
  }

  /**
   * @param {Cog} cog
   * @returns {Ray[]}
   */
  #rays(cog) {
    const { cone, range, bubble } = this.#layout;
    if (!cog.beam || !cog.halo) return [];
    return [
      { cog, fan: cog.beam, cone, reach: range },
      { cog, fan: cog.halo, cone: TURN / 2, reach: bubble },
    ];
  }
}
