// Drives a board with no room behind it, by asking the server what is legal.
// Lessons, puzzles, replays and what-if boards play this way.

import { api } from "../api.js";

/** @import { Board } from "./board.js" */
/** @import { Options } from "./picker.js" */
/** @import { Rules } from "./position.js" */
/** @import { Scene } from "./view.js" */

/** @typedef {{move: string, position: string, winner?: string}} Played */
/** @typedef {{moves: Played[], options: Options}} Answer */

const CACHE_SIZE = 200;
const RETRY_DELAY = 2000;
/** The failures that asking again may get past. */
const TEMPORARY = ["unreachable", "unavailable", "rate_limited"];

/** @type {Map<string, Promise<Answer>>} */
const cache = new Map();

/**
 * Waits, as between a move and its answer.
 * @param {number} ms
 */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Asks for every legal move of a position. Answers are kept; failures aren't.
 * @param {string} position
 * @param {Rules | null} [rules]
 * @returns {Promise<Answer>}
 */
export function fetchMoves(position, rules) {
  const request = { position, rules: rules ?? {} };
  const key = JSON.stringify(request);
  const known = cache.get(key);
  if (known) return known;
  const answer = api(["moves"], request);
  answer.catch(() => cache.delete(key));
  cache.set(key, answer);
  if (cache.size > CACHE_SIZE) cache.delete([...cache.keys()][0]);
  return answer;
}

export class FreePlay {
  #board;
  #handlers;
  #formerOnMove;
  /** @type {Played[]} */
  #moves = [];
  /** Counts loads, so that a slow answer to an old one is dropped. */
  #loads = 0;

  /**
   * Takes over a board's moves until `stop`.
   * @param {Board} board
   * @param {object} [handlers]
   * @param {(played: Played) => unknown} [handlers.onMove] returns false to wait for the next `load`
   * @param {boolean} [handlers.forces] whether to draw lines of force
   */
  constructor(board, handlers = {}) {
    this.#board = board;
    this.#handlers = handlers;
    this.#formerOnMove = board.onMove;
    board.onMove = (move) => this.#play(move);
  }

  /**
   * Shows a position, and offers its moves as soon as the server gives them.
   * While the server is out of reach, it says so and keeps trying.
   * @param {Scene & {over?: boolean}} scene `over` if a rock has fallen, so that nobody moves
   */
  async load({ position, rules, last, before, over }) {
    const board = this.#board;
    const load = ++this.#loads;
    board.show({ position, rules, last, before });
    let failed = false;
    while (!over && load === this.#loads) {
      try {
        const { moves, options } = await fetchMoves(position, board.rules);
        if (load !== this.#loads) return;
        this.#moves = moves;
        if (failed) board.complain("");
        board.show({ position, last, options });
        if (this.#handlers.forces) board.forces(options);
        return;
      } catch (error) {
        if (load !== this.#loads) return;
        const { code = "", message } = /** @type {Error & {code?: string}} */ (error);
        if (!failed) board.complain(message);
        if (!TEMPORARY.includes(code)) return;
        failed = true;
        await pause(RETRY_DELAY);
      }
    }
  }

  /** Gives the board back to its page. */
  stop() {
    this.#loads++;
    this.#board.onMove = this.#formerOnMove;
  }

  /** @param {string} move */
  #play(move) {
    const played = this.#moves.find((each) => each.move === move);
    if (!played) return this.#board.refuse("");
    const scene = { position: played.position, last: move, over: !!played.winner };
    const load = ++this.#loads;
    this.#board.show(scene);
    // The handler may itself load another position, which then stands.
    if (this.#handlers.onMove?.(played) !== false && load === this.#loads) this.load(scene);
  }
}
