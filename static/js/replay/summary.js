// What the review says of a whole game: what its turning point changed, or why it has none.

import { t } from "../text.js";
import { describeOpinion, leaderOf } from "./evaluation.js";

/** @import { Opinion } from "./evaluation.js" */

/** @param {string} sentence */
export const lowered = (sentence) => sentence[0].toLowerCase() + sentence.slice(1);

/**
 * @param {Opinion} earlier
 * @param {Opinion} later
 * @param {string} side that made the move between them
 */
export function describeTurn(earlier, later, side) {
  const [before, after] = [earlier, later].map((opinion) => lowered(describeOpinion(opinion)));
  if (before !== after) return t("replay.turned", { before, after });
  const percent = (/** @type {Opinion} */ { chance }) => Math.round(100 * (side === "e" ? chance : 1 - chance));
  return t("replay.slid", { side, before: percent(earlier), after: percent(later) });
}

/** @param {string} result */
const loserOf = (result) => ({ "1-0": "r", "0-1": "e" })[result];

/**
 * Says that the loser stood better at the end, or nothing if they did not.
 * @param {{result?: string, reason?: string}} game
 * @param {Opinion} last of its final position
 */
export function describeLossAhead({ result = "*", reason = "" }, last) {
  const side = loserOf(result);
  return side && side === leaderOf(last) ? t("replay.lostAhead", { side, n: last.win?.in ?? 0, reason }) : "";
}

/**
 * Sums up a game that has no turning point.
 * @param {{result?: string, reason?: string}} game
 * @param {Opinion} last of its final position
 */
export function describeEnd({ result = "*", reason = "" }, last) {
  const [leader, loser, n] = [leaderOf(last), loserOf(result), last.win?.in ?? 0];
  if (loser && loser === leader) return describeLossAhead({ result, reason }, last);
  if (loser && !leader) return t("replay.lostEven", { side: loser, reason });
  if (result === "1/2-1/2" && leader) return t("replay.drawnAhead", { side: leader, n });
  return t("replay.noTurningPoint");
}
