// A game's moves as a list: each one is described, can be picked, and is marked while the board shows it.

import { describeMove } from "../board/words.js";

export class MoveList {
  /** @type {HTMLElement[]} The link or button of each move. */
  items = [];
  #scroller;
  #onPick;

  /**
   * @param {HTMLElement} scroller the positioned element that scrolls the list
   * @param {(ply: number) => void} onPick gets the number of moves played once the picked one is
   */
  constructor(scroller, onPick) {
    this.#scroller = scroller;
    this.#onPick = onPick;
  }

  /**
   * @param {HTMLElement} item stands for the next move
   * @param {import("./cursor.js").Game} game
   */
  add(item, { positions, moves }) {
    const ply = this.items.push(item);
    item.title = describeMove(positions[ply - 1], moves[ply - 1]);
    item.onclick = (event) => {
      if (item.matches("a") && (event.ctrlKey || event.metaKey || event.shiftKey)) return;
      event.preventDefault();
      this.#onPick(ply);
    };
  }

  /**
   * Marks the move that led to the position shown. Only the list scrolls to it, never the page.
   * @param {number} ply
   * @param {boolean} [centre] even if the move is in view already
   */
  point(ply, centre = false) {
    this.items.forEach((item, i) => item.setAttribute("aria-current", String(i === ply - 1)));
    const { offsetTop = 0, offsetHeight = 0 } = this.items[Math.max(ply - 1, 0)] ?? {};
    const { scrollTop, clientHeight } = this.#scroller;
    const inView = offsetTop >= scrollTop && offsetTop + offsetHeight <= scrollTop + clientHeight;
    if (centre || !inView) this.#scroller.scrollTop = offsetTop - (clientHeight - offsetHeight) / 2;
  }
}
