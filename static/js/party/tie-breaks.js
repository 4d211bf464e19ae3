// The tie-breaks that the standings show as columns.

import { t } from "../text.js";

/** @import { Row } from "./state.js" */

/** @param {Row} row */
export const gamesOf = (row) => row.wins + row.draws + row.losses;

/**
 * The criteria that have a column. Points have their own, and wins are in each player's record.
 * @param {string[]} order
 */
export const tieBreaksOf = (order) => order.filter((criterion) => !["points", "round", "wins"].includes(criterion));

/**
 * A row's value of a tie-break, such as "4¾".
 * @param {Row} row
 * @param {string} criterion
 */
export function tieBreakOf(row, criterion) {
  const value = criterion === "fewerGames" ? gamesOf(row) : (/** @type {Record<string, number>} */ (row)[criterion] ?? 0);
  return value % 1 ? `${Math.floor(value) || ""}${"¼½¾"[(value % 1) * 4 - 1]}` : String(value);
}

/**
 * What a criterion means, with the heading of its column if it has one.
 * @param {string} criterion
 */
export function criterionWords(criterion) {
  const meaning = t(`party.by.${criterion}`);
  return tieBreaksOf([criterion]).length ? `${meaning} (${t(`party.column.${criterion}`)})` : meaning;
}
