// Takes commands to a party through the outbox, from whichever page gives them.

import { api } from "../api.js";
import { messageOf, openOutbox } from "../outbox.js";
import { retryDelay } from "../socket.js";
import { t } from "../text.js";

/** A party moves on quickly, and a command that is older was meant for another moment. */
const COMMAND_LIFE_MS = 30_000;
const ANSWER_MS = 5000;

/**
 * Delivers what earlier pages left in a party's outbox, and returns how to send more.
 * @param {string} partyId
 * @param {(words: string) => void} tell says that a command is refused or unconfirmed; no words take that back
 * @returns {(command: object) => Promise<any>} sends a command after those before it. The answer is undefined if it is refused
 */
export function startDelivery(partyId, tell) {
  const outbox = openOutbox(partyId);
  /** @type {Promise<any>} The answer to the latest command. */
  let queue = Promise.resolve();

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
        if (failures) tell("");
        return answer;
      } catch (error) {
        const { code, message } = /** @type {Error & {code: string}} */ (error);
        const undecided = code === "unreachable" || code === "unavailable";
        tell(undecided ? t("net.unconfirmed") : message);
        if (undecided) await new Promise((resume) => setTimeout(resume, retryDelay(failures, Math.random())));
        else outbox.remove(requestId);
      }
    }
    return undefined;
  }

  for (const entry of outbox.entries()) void enqueue(entry);
  return (command) => enqueue(outbox.add(command));
}
