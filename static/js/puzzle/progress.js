// Which puzzles have been solved on this device.

import { recall, remember } from "../dom.js";

/**
 * It is read afresh each time, since another tab may have added to it.
 * @param {number} count how many puzzles there are
 */
export const solvedOf = (count) => new Set(recall("puzzles").split(",").map(Number).filter((n) => Number.isInteger(n) && n >= 1 && n <= count));

/**
 * @param {number} number
 * @param {number} count
 */
export function recordSolved(number, count) {
  const solved = solvedOf(count).add(number);
  remember("puzzles", [...solved].join(","));
  return solved;
}

/**
 * The first unsolved puzzle after one, going round, or simply the next once all are solved.
 * @param {number} number
 * @param {number} count
 * @param {Set<number>} solved
 */
export function nextAfter(number, count, solved) {
  const onward = Array.from({ length: count - 1 }, (_, i) => ((number + i) % count) + 1);
  return onward.find((n) => !solved.has(n)) ?? (number % count) + 1;
}
