// The game that a replay shows, with what only a record has: move numbers and comments.

import { parsePosition } from "../board/position.js";

/**
 * @typedef {object} Notes
 * @property {number} first the half-moves that the numbering counts before the first move
 * @property {import("../ui/commentary.js").Remark[]} [remarks]
 * @property {import("../ui/commentary.js").Names} [names]
 * @property {number} [book] how many of the first moves are a fair start
 * @property {string} [result] as a record writes it
 * @property {string} [reason] why it ended
 * @property {string} [you] the side that the visitor played, if one
 * @property {Record<number, string> | null} [comments] by the moves played before them
 *
 * @typedef {import("../ui/cursor.js").Game & Notes} Game
 */

/**
 * Writes a move with its number: "4. b2x" for the elephants, "4… e5S" for the rhinos.
 * @param {Game} game
 * @param {number} ply the moves played once it is
 * @param {string} [move] the game's own, if left out
 */
export function numbered({ first, moves }, ply, move = moves[ply - 1]) {
  const count = first + ply - 1;
  return `${Math.floor(count / 2) + 1}${count % 2 ? "…" : "."} ${move}`;
}

/**
 * The side on which the visitor plays on: their own in the game, or else the one that they began to try moves for.
 * @param {Game} game
 * @param {import("../ui/cursor.js").Cursor} cursor
 */
export const sideToKeep = ({ you, positions }, { ply }) => you || parsePosition(positions[ply]).turn;
