// The engine's opinion of a position, in words.

import { t } from "../text.js";

/**
 * @typedef {object} Opinion
 * @property {number} chance the elephants' expected result, from 0 to 1
 * @property {string} [best]
 * @property {{side: string, in: number}} [win] a forced win, in the winner's moves
 * @property {string} [judgement] of the move that the game played from here, if it was bad
 */

/** How far from even the chance is when a side stands better, and when it is winning. */
const BETTER = 0.1;
const WINNING = 0.35;

/**
 * The side that stands better, or "" in an even game.
 * @param {Opinion} opinion
 */
export const leaderOf = ({ chance }) => (chance >= 0.5 + BETTER ? "e" : chance <= 0.5 - BETTER ? "r" : "");

/** @param {Opinion} opinion */
export function describeOpinion({ chance, win }) {
  if (win) return t("replay.forced", { side: win.side, n: win.in });
  const [side, lead] = [leaderOf({ chance }), Math.abs(chance - 0.5)];
  return !side ? t("replay.even") : t(lead < WINNING ? "replay.better" : "replay.winning", { side });
}
