// Asks the engine about one position at a time, with ever more effort, until the page moves on.

/** @import { Opinion } from "../replay/evaluation.js" */

/** @typedef {Opinion & {best: string, line: string[]}} Candidate */
/** @typedef {{moves: Candidate[], depth: number, cut?: boolean}} Ranking */

/**
 * @typedef {object} Thought
 * @property {Candidate[]} moves the best first
 * @property {number} depth
 * @property {number} effort the greatest that is done with
 * @property {string} [trouble] why the latest question got no answer
 */

/** Stepping quickly through a game asks nothing. */
const SETTLE_MS = 150;
const RETRY_MS = 2000;
/** How often in a row an effort is tried while the engine is wanted elsewhere, or out of reach. */
const TRIES = 5;
const KEPT = 500;

export class Thinker {
  /** Whether more may come for the position that is followed. */
  busy = false;
  /** @type {Map<string, Thought>} */
  #thoughts = new Map();
  #position = "";
  #asking = new AbortController();
  #engine;
  #onChange;

  /**
   * @param {object} engine
   * @param {number} engine.efforts
   * @param {(position: string, effort: number, signal: AbortSignal) => Promise<Ranking>} engine.ask
   * @param {(ms: number) => Promise<unknown>} engine.pause
   * @param {() => void} onChange
   */
  constructor(engine, onChange) {
    this.#engine = engine;
    this.#onChange = onChange;
  }

  /** What is known of the position that is followed. */
  get thought() {
    return this.#thoughts.get(this.#position);
  }

  /**
   * Drops the question that is open, which stops its search on the server.
   * @param {string} position to think about instead, or "" for none
   */
  async follow(position) {
    if (position === this.#position) return;
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    const thought = this.#thoughts.get(position) ?? { moves: [], depth: 0, effort: 0 };
    this.#position = position;
    this.busy = Boolean(position) && thought.effort < this.#engine.efforts;
    if (!this.busy) return;
    this.#thoughts.set(position, thought);
    if (this.#thoughts.size > KEPT) this.#thoughts.delete([...this.#thoughts.keys()].find((other) => other !== position) ?? "");

    await this.#engine.pause(SETTLE_MS);
    for (let tries = 0; this.busy && !signal.aborted; ) {
      const done = await this.#deepen(position, thought, signal);
      if (signal.aborted) return;
      tries = done ? 0 : tries + 1;
      this.busy = thought.effort < this.#engine.efforts && tries < TRIES;
      this.#onChange();
      if (this.busy && !done) await this.#engine.pause(RETRY_MS * tries);
    }
  }

  /**
   * @param {string} position
   * @param {Thought} thought
   * @param {AbortSignal} signal
   * @returns {Promise<boolean>} whether the next effort is done with
   */
  async #deepen(position, thought, signal) {
    try {
      const { moves, depth, cut } = await this.#engine.ask(position, thought.effort + 1, signal);
      if (signal.aborted) return false;
      if (depth >= thought.depth) Object.assign(thought, { moves, depth });
      thought.trouble = "";
      if (!cut) thought.effort++;
      return !cut;
    } catch (error) {
      if (!signal.aborted) thought.trouble = /** @type {Error} */ (error).message;
      return false;
    }
  }
}
