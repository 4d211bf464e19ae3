// Where the visitor is in a game: on one of its moves, or some way down a line of their own.
// The replay, and a room's rewind and what-if, all step with these pure functions.

/** @import { Played } from "../board/free-play.js" */
/** @import { Rules } from "../board/position.js" */

/**
 * @typedef {object} Game
 * @property {string[]} positions the first, and the one after each move
 * @property {string[]} moves
 * @property {Rules} rules
 * @property {boolean} fell whether the last move pushed a rock off
 */

/**
 * @typedef {object} Cursor
 * @property {number} ply the game's moves that are played
 * @property {Played[]} line the visitor's own moves from there
 * @property {number} depth how many of those are played
 */

/**
 * @param {{moves: string[]}} game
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
  if (!depth) return { position: positions[ply], last: moves[ply - 1] ?? "", before: positions[ply - 1], rules, over: fell && ply === moves.length };
  const { position, move, winner } = line[depth - 1];
  return { position, last: move, rules, over: Boolean(winner) };
}
