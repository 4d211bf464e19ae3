// Turns the server's moments into times of day on this device, and back.

import { pageLocale } from "../ui/local-time.js";

/** @import { State } from "./state.js" */

const MINUTE_MS = 60_000;

/** A time that lies further ahead than this is taken to have passed. */
const FURTHEST_MS = 18 * 60 * MINUTE_MS;

/**
 * How far the server's clock is ahead of this device's, in whole minutes, so that a round time stays round.
 * @param {State} state
 */
export function skew({ now, at }) {
  return Math.round((now + performance.now() - at - Date.now()) / MINUTE_MS) * MINUTE_MS;
}

/**
 * A moment of this device such as "21:50". One that is far off has its day too.
 * @param {number} ms
 */
export function timeOfDay(ms) {
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });
  return new Date(ms).toLocaleString(pageLocale(), { hour: "numeric", minute: "2-digit", ...(ms - Date.now() > FURTHEST_MS && day) });
}

/**
 * When this device's clock will next read a time, which may be after midnight. Undefined if it has just passed.
 * @param {string} time such as "00:30"
 * @param {number} now
 */
export function nextTime(time, now) {
  const [hours, minutes] = time.split(":").map(Number);
  const today = new Date(now);
  const onDay = (/** @type {number} */ days) => new Date(today.getFullYear(), today.getMonth(), today.getDate() + days, hours, minutes).getTime();
  return [onDay(0), onDay(1)].find((moment) => moment > now && moment - now <= FURTHEST_MS);
}
