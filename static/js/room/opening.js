// Plays a fair start out on the board, a move at a time. The room's state has all its moves from the first moment.

import { byId } from "../dom.js";
import { play } from "../ui/sound.js";
import { playedIn } from "./state.js";

const STEP_MS = 700;

/**
 * @param {Pick<import("./main.js").Page, "state" | "change">} page
 * @returns {(state: import("./state.js").State) => number | undefined} how many moves the board is to show, if not all
 */
export function startOpening(page) {
  let game = 0;
  /** @type {number | undefined} */
  let shown;
  let timer = 0;

  /** @param {number} [count] */
  function show(count) {
    clearTimeout(timer);
    if ((shown = count) !== undefined) timer = window.setTimeout(step, STEP_MS, shown + 1);
  }

  /** @param {number} count */
  function step(count) {
    const { room, silent } = page.state();
    if (!silent) play("move", false);
    show(count < room.moves.length ? count : undefined);
    page.change({});
  }

  // Whoever touches the board has seen enough.
  byId("board").addEventListener("pointerdown", () => shown === undefined || step(Infinity));

  return ({ room }) => {
    // The computer may have made its first move already. After the second, clocks run.
    if (!room.book || !room.moves.length || room.result || playedIn(room) > 1) show();
    else if (game !== room.game) show(0);
    if (room.moves.length) game = room.game;
    return shown;
  };
}
