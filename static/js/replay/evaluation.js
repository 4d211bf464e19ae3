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

/** @param {Opinion} opinion */
export function describeOpinion({ chance, win }) {
  if (win) return t("replay.forced", { side: win.side, n: win.in });
  const [side, lead] = [chance > 0.5 ? "e" : "r", Math.abs(chance - 0.5)];
  return lead < BETTER ? t("replay.even") : t(lead < WINNING ? "replay.better" : "replay.winning", { side });
}
