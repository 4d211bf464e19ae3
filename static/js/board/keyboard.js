// Arrow keys walk the grid or face the ghost, Enter picks and Escape cancels.

import { IDLE } from "./picker.js";
import { ahead } from "./position.js";

/** @import { Board } from "./board.js" */

/** @type {Record<string, string | undefined>} */
const WAYS = { ArrowUp: "N", ArrowRight: "E", ArrowDown: "S", ArrowLeft: "W" };

/**
 * @param {Board} board
 * @param {HTMLElement[]} parts the elements whose keys belong to the board
 */
export function listenToKeys(board, parts) {
  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} whether the key was the board's
   */
  function take({ key, repeat, target }) {
    const cell = target instanceof HTMLElement ? target.dataset.cell : "";
    const way = WAYS[key];
    if (key === "Escape" && board.pick.from) {
      board.choose(IDLE);
    } else if (target instanceof HTMLInputElement) {
      return false;
    } else if (way && board.pick.stage === "face") {
      board.controls?.focusFacing(board.facingOf(way));
    } else if (way && cell) {
      board.focusCell(ahead(cell, board.facingOf(way)) || cell);
    } else if (key === "Enter" || key === " ") {
      // A key held down must not run through the steps of a move.
      if (cell && !repeat) board.tap(cell);
      return repeat || !!cell;
    } else {
      return false;
    }
    return true;
  }

  for (const part of parts) {
    part.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || !take(event)) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }
}
