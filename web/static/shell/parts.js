/** @import { Header } from "./types.js" */

/** The shell's stand-in for each file that a game may supply. */
const DEFAULTS = { "board.js": "./table.js", "controls.js": "./form.js" };

/**
 * Imports one of a game's page files, or the default for it.
 * @param {Header} header
 * @param {keyof typeof DEFAULTS} name
 */
export const importPart = ({ game, files }, name) =>
  import(files.includes(name) ? `../games/${game}/${name}` : DEFAULTS[name]);
