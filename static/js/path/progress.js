// Reads and adds to the progress that the server keeps for the person.
// A note waits on this device until the server has it, so neither a reload nor a lost network loses one.

import { api } from "../api.js";
import { recall, remember } from "../dom.js";

/**
 * @typedef {{type: "learned"} | {type: "step", step: number} | {type: "helped" | "solved", task: string}
 *   | {type: "carried", puzzles: number[]} | {type: "retried", game: number}} Note
 */

/**
 * A task is such as "puzzle/12" or "stop/3".
 * @typedef {object} Progress
 * @property {string} stamp changes when the progress does
 * @property {boolean} learned
 * @property {number} step where the lesson goes on
 * @property {number} rating
 * @property {number} next the puzzle to try next
 * @property {string[]} solved
 * @property {string[]} helped the tasks whose present try has had help
 * @property {string[]} due the missed tasks that have come back
 */

const MAX_NOTES = 100;
const PATIENCE_MS = 10_000;

/** The notes that an earlier page left unsent, after what this browser kept before the server did. */
function leftOver() {
  /** @type {Note[]} */
  const notes = [];
  if (!recall("carried")) {
    const puzzles = recall("puzzles").split(",").map(Number).filter((n) => Number.isSafeInteger(n) && n > 0);
    if (puzzles.length) notes.push({ type: "carried", puzzles });
    if (recall("learned")) notes.push({ type: "learned" });
  }
  try {
    return notes.concat(JSON.parse(recall("notes") || "[]"));
  } catch {
    return notes;
  }
}

let unsent = leftOver();
/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/** @param {Note[]} notes */
function keep(notes) {
  unsent = notes;
  remember("notes", JSON.stringify(notes));
  remember("carried", "1");
}

/** @param {number} after @returns {Promise<Progress | undefined>} */
async function send(after) {
  const notes = unsent.slice(0, MAX_NOTES);
  try {
    /** @type {Progress} */
    const progress = await api(["progress"], { notes, after }, PATIENCE_MS);
    keep(unsent.slice(notes.length));
    if (progress.learned) remember("learned", "1");
    return notes.length === MAX_NOTES ? send(after) : progress;
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code === "bad_message") keep(unsent.slice(notes.length));
    return undefined;
  }
}

/**
 * Sends notes, and gives the progress with them, or nothing if the server is out of reach.
 * @param {Note[]} [notes]
 * @param {number} [after] the puzzle that `next` is to follow
 */
export function syncProgress(notes = [], after = 0) {
  keep([...unsent, ...notes]);
  const answer = sending.then(() => send(after));
  sending = answer;
  return answer;
}
