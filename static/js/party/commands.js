// Sends a party its commands through the outbox, and says why one is refused.

import { api } from "../api.js";
import { messageOf, openOutbox } from "../outbox.js";
import { retryDelay } from "../socket.js";
import { t } from "../text.js";
import { toast } from "../ui/toast.js";
import { partyId } from "./connection.js";

/** A party moves on quickly, and a command that is older was meant for another moment. */
const COMMAND_LIFE_MS = 30_000;
const ANSWER_MS = 5000;

const outbox = openOutbox(partyId);
/** @type {Promise<any>} The answer to the latest command. */
let queue = Promise.resolve();

/**
 * Calls one of the party's routes. If it is refused, the page says why and the answer is undefined.
 * @param {string} route
 * @param {object} body
 */
export async function callParty(route, body) {
  toast();
  try {
    return await api(["parties", partyId, route], body);
  } catch (error) {
    toast(/** @type {Error} */ (error).message);
    return undefined;
  }
}

/**
 * Gives the party a command, after those before it. If it is refused, the page says why and the answer is undefined.
 * @param {string} type
 * @param {object} [fields]
 */
export function command(type, fields) {
  toast();
  return enqueue(outbox.add({ type, ...fields }));
}

/** @param {import("../outbox.js").Entry} entry */
function enqueue(entry) {
  return (queue = queue.then(() => deliver(entry)));
}

/**
 * Sends a command until the server answers it, here or to another tab.
 * @param {import("../outbox.js").Entry} entry
 */
async function deliver(entry) {
  const { requestId } = entry.request;
  for (let failures = 0; outbox.find(requestId); failures++) {
    try {
      const answer = await api(["parties", partyId, "commands"], messageOf(entry, COMMAND_LIFE_MS), ANSWER_MS);
      outbox.remove(requestId);
      if (failures) toast();
      return answer;
    } catch (error) {
      const { code, message } = /** @type {Error & {code: string}} */ (error);
      const undecided = code === "unreachable" || code === "unavailable";
      toast(undecided ? t("net.unconfirmed") : message);
      if (undecided) await new Promise((resume) => setTimeout(resume, retryDelay(failures, Math.random())));
      else outbox.remove(requestId);
    }
  }
  return undefined;
}

for (const entry of outbox.entries()) void enqueue(entry);
