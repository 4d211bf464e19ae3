// What a page may lay over a board: lines of force and a hint. Most players
// never see either, so their drawing code loads on first use.

import { all } from "../dom.js";
import { Sketch } from "./sketch.js";

/** @import { Board } from "./board.js" */
/** @import { Options } from "./picker.js" */

export class Aids {
  /** @type {Options | null} */
  forces = null;
  hint = "";

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  /** Draws the aids that are set, and clears the others. */
  async draw() {
    // An aid that can't load, as when offline, is left out; the game goes on.
    const [forces, hint] = await Promise.all([
      this.forces && import("./forces.js").catch(() => null),
      this.hint ? import("./hint.js").catch(() => null) : null,
    ]);
    const { element, field, flipped, position } = this.board;
    /** @param {string} name */
    const part = (name) => all(".board-" + name, element)[0];

    const lines = new Sketch(part("forces"), flipped);
    const words = this.forces && forces?.drawForces(lines, this.forces);
    const warning = words?.warning ?? "";
    if (part("warning").textContent !== warning) part("warning").textContent = warning;
    part("summary").textContent = words?.summary ?? "";

    const arrow = new Sketch(part("hint"), flipped);
    for (const ghost of all(".hinted", field)) ghost.remove();
    if (this.hint) hint?.drawHint(arrow, field, position, this.hint);
  }
}
