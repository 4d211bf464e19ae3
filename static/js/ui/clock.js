// Reads the server's clocks at this moment, and writes times and scores as a player reads them.

import { t } from "../text.js";

/** @typedef {{e: number, r: number, running?: import("../board/position.js").Side, firstMoveMs?: number, startsInMs?: number, held?: boolean}} Clock */

/** Below this a clock shows tenths, and warns. */
export const LOW_MS = 10_000;

/**
 * @param {Clock} clock
 * @param {import("../board/position.js").Side} side
 * @param {number} elapsedMs since the clock was true
 */
export function timeLeft(clock, side, elapsedMs) {
  return Math.max(0, clock[side] - (clock.running === side ? Math.max(0, elapsedMs - (clock.startsInMs ?? 0)) : 0));
}

/**
 * A time such as "1:05:00", "4:59" or "0:09.3". It rounds down, so it never promises time that is not there.
 * @param {number} ms
 * @param {boolean} [tenths] whether to show them once time is low
 */
export function formatTime(ms, tenths = true) {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const pair = (/** @type {number} */ n) => String(n % 60).padStart(2, "0");
  if (minutes >= 60) return `${Math.floor(minutes / 60)}:${pair(minutes)}:${pair(seconds)}`;
  return `${minutes}:${pair(seconds)}${tenths && ms < LOW_MS ? `.${Math.floor(ms / 100) % 10}` : ""}`;
}

const DAY_MS = 86_400_000;

/**
 * What a player's clock reads, in days if it has any. It needs the texts of the area "room".
 * @param {number} ms
 */
export const clockText = (ms) => (ms < DAY_MS ? formatTime(ms) : t("room.days", { days: Math.floor(ms / DAY_MS), hours: Math.floor(ms / 3_600_000) % 24 }));

/**
 * How long until the digits of a running clock change.
 * @param {number} ms
 */
export function untilTick(ms) {
  return (ms % (ms < LOW_MS ? 100 : 1000)) + 1;
}

/**
 * A score such as "2½".
 * @param {number} points
 */
export const formatScore = (points) => (points % 1 ? `${Math.floor(points) || ""}½` : String(points));
