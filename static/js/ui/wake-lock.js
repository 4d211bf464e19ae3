// Keeps the screen on, where the browser allows it. Wake Lock needs https.

/** @type {Set<string>} */
const wanting = new Set();
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

/**
 * @param {string} who one of the page's parts, each of which may want it
 * @param {boolean} wanted
 * @returns {Promise<boolean>} whether the screen is held on
 */
export async function keepAwake(who, wanted) {
  wanting[wanted ? "add" : "delete"](who);
  if (wanting.size && !document.hidden) return Boolean(await (lock ??= navigator.wakeLock?.request("screen").catch(() => undefined)));
  void lock?.then((held) => held?.release());
  lock = undefined;
  return false;
}

// A browser lets go of the lock whenever the page is hidden.
document.addEventListener("visibilitychange", () => keepAwake("", false));
