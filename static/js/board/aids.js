// What a page may lay over a board: lines of force and a hint. Most players
// never see either, so the board loads this on first use.

import { all, setText } from "../dom.js";
import { drawForces } from "./forces.js";
import { drawHint } from "./hint.js";
import { Sketch } from "./sketch.js";

/** @import { Board } from "./board.js" */
/** @import { Options } from "./picker.js" */

/**
 * Draws the aids that are given, and clears the others.
 * @param {Board} board
 * @param {{forces: Options | null, hint: string | null}} aids
 */
export function drawAids({ element, field, flipped, position }, { forces, hint }) {
  /** @param {string} name */
  const part = (name) => all(`.board-${name}`, element)[0];

  const { warning, summary } = drawForces(new Sketch(part("forces"), flipped), forces ?? {});
  setText(part("warning"), warning);
  setText(part("summary"), summary);

  for (const ghost of all(".hinted", field)) ghost.remove();
  drawHint(new Sketch(part("hint"), flipped), field, position, hint ?? "");
}
