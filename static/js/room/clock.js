// Reads the server's clocks at this moment, and writes times as a player reads them.

/** Below this a clock shows tenths, and warns. */
export const LOW_MS = 10_000;

/**
 * @param {import("./state.js").Clock} clock
 * @param {import("./state.js").Side} side
 * @param {number} elapsedMs since the clock was true
 */
export function timeLeft(clock, side, elapsedMs) {
  return Math.max(0, clock[side] - (clock.running === side ? elapsedMs : 0));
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

/**
 * How long until the digits of a running clock change.
 * @param {number} ms
 */
export function untilTick(ms) {
  return (ms % (ms < LOW_MS ? 100 : 1000)) + 1;
}

/**
 * How long until an absent player's game can be claimed, or their seat freed. Undefined if they are here.
 * @param {import("./state.js").State} state
 * @param {import("./state.js").Side} side
 * @param {number} now
 */
export function absence({ presence, room }, side, now) {
  const seat = presence?.seats[side];
  if (!presence || !seat || seat.here || !room.seats[side] || room.you?.includes(side)) return undefined;
  return Math.max(0, seat.waitMs - (now - presence.at));
}
