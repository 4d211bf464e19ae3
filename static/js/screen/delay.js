// Holds values back for a time, so that a stream's viewers cannot advise its players.

/**
 * @template T
 * @param {number} delayMs
 * @param {T} first
 * @param {number} since when the first value was true
 */
export function delayLine(delayMs, first, since) {
  const waiting = [{ value: first, due: since + delayMs }];
  /** @type {T | undefined} */
  let shown;
  return {
    /** @param {T} value @param {number} now */
    add: (value, now) => void waiting.push({ value, due: now + delayMs }),
    /** The latest value that is old enough, if any is, and how long until the next is. @param {number} now */
    at(now) {
      while (waiting[0]?.due <= now) shown = waiting.shift()?.value;
      return { value: shown, waitMs: waiting.length ? waiting[0].due - now : Infinity };
    },
  };
}
