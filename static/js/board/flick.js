// Tells a flick from a plain drop. A flick starts from a rest, is short and
// quick, and is still under way when the finger lifts. A drag that merely ends
// in a hurry has no rest, so it never sends a move.

/** @typedef {{x: number, y: number, time: number}} Sample */

/** A rest is this many milliseconds within this many pixels. */
const REST_TIME = 70;
const REST_RADIUS = 9;
/** A finger leaves a rest by at most this many pixels. A longer leap is a busy device skipping events. */
const LEAP = 32;
/** A flick lasts at most this many milliseconds, and covers at least this many pixels. */
const FLICK_TIME = 260;
const FLICK_LENGTH = 20;
/** Over its last milliseconds, it still covers this many pixels in each. */
const END_TIME = 35;
const END_SPEED = 0.3;

/**
 * @param {Sample} a
 * @param {Sample} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Sample[]} path from the press to the release
 * @returns {{start: Sample, way: string} | null} where the flick began, and its
 *   direction on screen as a facing with north up
 */
export function flickOf(path) {
  const end = path[path.length - 1];
  for (let i = path.length - 2; i >= 0; i--) {
    const start = path[i];
    // A still pointer sends no events, so a rest ends with the first one elsewhere.
    const away = path.slice(i + 1).find((sample) => distance(sample, start) > REST_RADIUS);
    if ((away ?? end).time - start.time < REST_TIME) continue;
    if (!away || distance(start, away) > LEAP) return null;
    if (end.time - away.time > FLICK_TIME || distance(start, end) < FLICK_LENGTH) return null;
    const late = path.slice(i + 1).filter((sample) => end.time - sample.time >= END_TIME).pop();
    if (late && distance(late, end) < END_SPEED * (end.time - late.time)) return null;
    const right = end.x - start.x;
    const down = end.y - start.y;
    const slant = Math.abs(right) / Math.abs(down);
    if (slant > 1.4) return { start, way: right > 0 ? "E" : "W" };
    return slant < 1 / 1.4 ? { start, way: down > 0 ? "S" : "N" } : null;
  }
  return null;
}
