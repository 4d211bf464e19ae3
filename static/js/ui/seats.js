// The two seats beside a board that has no room behind it.

import { parsePosition } from "../board/position.js";
import { all } from "../dom.js";

/**
 * Lights the seat of the side to move.
 * @param {string} position
 * @param {boolean} [over] nobody moves
 */
export function showTurn(position, over = false) {
  const { turn } = parsePosition(position);
  for (const seat of all(".study-seat")) seat.toggleAttribute("data-to-move", !over && seat.dataset.seat === turn);
}

/** Has the players change places, in the order of reading as well as on screen. */
export function swapSeats() {
  const [far, near] = all(".study-seat");
  const [board] = all(".study-board");
  board.before(near);
  board.after(far);
}
