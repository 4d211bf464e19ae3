// Asks the engine about the game and about the visitor's own lines, and keeps its answers.

import { api } from "../api.js";

/** @import { Game } from "./game.js" */
/** @import { Opinion } from "./evaluation.js" */

/** @typedef {{plies: Opinion[], turningPoint?: number}} Review */

export class Analysis {
  /** @type {Review | undefined} */
  review;
  #game;
  #onAnswer;
  /** @type {Map<string, Opinion | undefined>} A position that is being asked about is there, without a value. */
  #opinions = new Map();

  /**
   * @param {Game} game
   * @param {() => void} onAnswer
   */
  constructor(game, onAnswer) {
    this.#game = game;
    this.#onAnswer = onAnswer;
  }

  /** Has the whole game reviewed. It fails with a message that can be shown. */
  async fetchReview() {
    const { positions, rules, moves, book, result } = this.#game;
    /** @type {Review} */
    const review = await api(["reviews"], { position: positions[0], rules, moves, book, result });
    this.review = review;
    this.#onAnswer();
    return review;
  }

  /**
   * The opinion of a position off the game's path, if it has come. If not, it is asked for.
   * @param {string} position
   */
  opinionOf(position) {
    if (!this.#opinions.has(position)) void this.#ask(position);
    return this.#opinions.get(position);
  }

  /** @param {string} position */
  async #ask(position) {
    this.#opinions.set(position, undefined);
    try {
      this.#opinions.set(position, await api(["analysis"], { position, rules: this.#game.rules }));
      this.#onAnswer();
    } catch {
      // The board works without an opinion, and the next visit to the position asks again.
      this.#opinions.delete(position);
    }
  }
}
