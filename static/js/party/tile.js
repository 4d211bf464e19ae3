// One game as a tile: its board between its players' names and clocks. The page holds the template "#tile".

import { SIDES } from "../board/position.js";
import { BoardView } from "../board/view.js";
import { all, byId, setText } from "../dom.js";
import { formatTime, LOW_MS, timeLeft } from "../ui/clock.js";
import { nameOf } from "./state.js";
import { pointsOf } from "./words.js";

/** @import { Game, State } from "./state.js" */

/** @typedef {{element: HTMLElement, view: BoardView}} Tile */

/**
 * @param {number} game
 * @returns {Tile}
 */
export function makeTile(game) {
  const element = /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (byId("tile")).content.children[0].cloneNode(true));
  element.dataset.game = String(game);
  return { element, view: new BoardView(all(".board", element)[0]) };
}

/**
 * @param {State} state
 * @param {Tile} tile
 * @param {Game} game
 * @param {number} now
 */
export function drawTile(state, { element, view }, { id, players, stage, ready, outcome, tournament }, now) {
  const board = state.boards?.[id];
  const timed = (tournament ? state.tournament : state.party.settings)?.clock;
  const turn = board?.position.split(" ")[1];
  element.dataset.stage = stage;
  if (board) view.show(board);
  for (const side of SIDES) {
    const [seat] = all(`.tile-seat[data-side=${side}]`, element);
    const left = stage === "playing" && timed && board?.clock ? timeLeft(board.clock, side, now - board.at) : undefined;
    const mark = stage === "over" ? pointsOf(outcome, side) : ready?.[side] ? "✓" : "";
    setText(all(".tile-name", seat)[0], nameOf(state, players[side]));
    setText(all(".tile-clock", seat)[0], left === undefined ? mark : formatTime(left, false));
    seat.classList.toggle("lit", stage === "playing" ? turn === side : outcome === side || Boolean(ready?.[side]));
    seat.classList.toggle("low", left !== undefined && left < LOW_MS);
  }
}
