// Keeps each request until the server has answered it, in the browser's storage so that it outlives the page.
// A request has an id, by which the server carries it out once, however often and by whichever tab it is sent.

const PREFIX = "siam.outbox.";
const KEPT_MS = 30 * 24 * 3600_000;

/**
 * @typedef {object} Entry
 * @property {any} request with its `requestId`
 * @property {number} at when it was made, by the device's clock
 * @property {boolean} [failed] it was refused, and is kept for its text
 */

/**
 * What to send for an entry. One that is too old to be wanted only asks whether it arrived.
 * @param {Entry} entry
 * @param {number} lifeMs
 */
export const messageOf = ({ request, at }, lifeMs) => (Math.abs(Date.now() - at) > lifeMs ? { ...request, checkOnly: true } : request);

/**
 * Opens the outbox of a room or a party, with what earlier pages left in it.
 * Each entry has a key of its own, so that two tabs never overwrite each other's.
 * @param {string} id
 */
export function openOutbox(id) {
  const prefix = `${PREFIX}${id}.`;
  /** @type {Map<string, Entry | undefined>} By request id. An entry is held here only if the storage would not take it. */
  const held = new Map();
  let latest = 0;

  /** @param {string} key @returns {Entry | undefined} */
  function read(key) {
    try {
      const entry = JSON.parse(localStorage.getItem(key) ?? "");
      return entry.request.requestId ? entry : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {Entry} entry */
  function write(entry) {
    const { requestId } = entry.request;
    held.set(requestId, entry);
    try {
      localStorage.setItem(prefix + requestId, JSON.stringify(entry));
      held.set(requestId, undefined);
    } catch {
      // The entry lasts as long as the page.
    }
  }

  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
      if (Date.now() - (read(key)?.at ?? 0) > KEPT_MS) localStorage.removeItem(key);
      else if (key.startsWith(prefix)) held.set(key.slice(prefix.length), undefined);
    }
  } catch {
    // A browser may forbid storage altogether.
  }

  /** Undefined once this tab or another has had the answer. @param {string} requestId */
  const find = (requestId) => held.get(requestId) ?? (held.has(requestId) ? read(prefix + requestId) : undefined);

  return {
    find,
    /** Oldest first. */
    entries: () => [...held.keys()].flatMap((requestId) => find(requestId) ?? []).sort((a, b) => a.at - b.at),
    /** @param {object} request @returns {Entry} */
    add(request) {
      const requestId = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("-");
      const entry = { request: { ...request, requestId }, at: (latest = Math.max(latest + 1, Date.now())) };
      write(entry);
      return entry;
    },
    /** @param {Entry} entry */
    fail: (entry) => write({ ...entry, failed: true }),
    /** @param {string} requestId */
    remove(requestId) {
      held.delete(requestId);
      try {
        localStorage.removeItem(prefix + requestId);
      } catch {
        // It was never stored.
      }
    },
  };
}
