// Where the visitor is in a game: on one of its moves, or some way down a line of their own.

/** @import { Played } from "../board/free-play.js" */
/** @import { Rules } from "../board/position.js" */

/**
 * @typedef {object} Game
 * @property {string[]} positions the first, and the one after each move
 * @property {string[]} moves
 * @property {Rules} rules
 * @property {number} first the half-moves that the numbering counts before the first move
 * @property {boolean} fell whether the last move pushed a rock off
 * @property {Record<number, string> | null} comments by the moves played before them
 */

/**
 * @typedef {object} Cursor
 * @property {number} ply the game's moves that are played
 * @property {Played[]} line the visitor's own moves from there
 * @property {number} depth how many of those are played
 */

/**
 * @param {Game} game
 * @param {number} ply
 * @returns {Cursor}
 */
export const at = (game, ply) => ({ ply: Math.max(0, Math.min(ply, game.moves.length)), line: [], depth: 0 });

/**
 * Goes a move forward or back. Backing out of the visitor's line forgets it.
 * @param {Game} game
 * @param {Cursor} cursor
 * @param {1 | -1} by
 * @returns {Cursor}
 */
export function step(game, cursor, by) {
  if (!cursor.depth) return at(game, cursor.ply + by);
  const depth = Math.min(cursor.depth + by, cursor.line.length);
  return depth ? { ...cursor, depth } : at(game, cursor.ply);
}

/**
 * Plays a move, which stays in the game if it is the one that was played there.
 * @param {Game} game
 * @param {Cursor} cursor
 * @param {Played} played
 * @returns {Cursor}
 */
export function play(game, { ply, line, depth }, played) {
  if (!depth && game.moves[ply] === played.move) return at(game, ply + 1);
  return { ply, line: [...line.slice(0, depth), played], depth: depth + 1 };
}

/**
 * What the board shows at a cursor.
 * @param {Game} game
 * @param {Cursor} cursor
 */
export function sceneAt({ positions, moves, rules, fell }, { ply, line, depth }) {
  if (!depth) return { position: positions[ply], last: moves[ply - 1] ?? "", rules, over: fell && ply === moves.length };
  const { position, move, winner } = line[depth - 1];
  return { position, last: move, rules, over: Boolean(winner) };
}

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
