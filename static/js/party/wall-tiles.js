// The games on the wall: a tile each, with its board, names and clocks.

import { SIDES } from "../board/position.js";
import { BoardView } from "../board/view.js";
import { all, byId, setText } from "../dom.js";
import { say, t } from "../text.js";
import { formatTime, LOW_MS, timeLeft } from "../ui/clock.js";
import { gameById, nameOf, serverTime } from "./state.js";
import { arrange, layOut } from "./wall-layout.js";
import { pointsOf, until } from "./words.js";

/** @import { Board, Game, State } from "./state.js" */

/** How long a finished game stays up, with its result. */
const LINGER_MS = 6000;

/** @type {Map<number, {element: HTMLElement, view: BoardView, game: Game, board?: Board, leaves?: number}>} */
const tiles = new Map();
let arrangement = { order: /** @type {number[]} */ ([]), since: 0 };

/** @param {Game} game */
function addTile(game) {
  const element = /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (byId("tile")).content.children[0].cloneNode(true));
  element.dataset.game = String(game.id);
  byId("tiles").append(element);
  tiles.set(game.id, { element, view: new BoardView(all(".board", element)[0]), game });
}

const anyBoard = () => [...tiles.values()].some(({ board }) => board);

/**
 * Brings the tiles into line with the games, and returns how many there are.
 * @param {State} state
 * @param {number} now
 */
export function updateTiles(state, now) {
  const hadBoards = anyBoard();
  for (const game of state.games) if (!tiles.has(game.id)) addTile(game);
  for (const [id, tile] of tiles) {
    const game = gameById(state, id);
    if (game?.stage === "over") tile.leaves ??= now + LINGER_MS;
    if (game && now < (tile.leaves ?? Infinity)) {
      tile.game = game;
      tile.board = state.boards?.[id];
    } else {
      tile.element.remove();
      tiles.delete(id);
    }
  }
  // Until the first boards come, the large place is anyone's.
  if (!hadBoards && anyBoard()) arrangement.since = -Infinity;
  return tiles.size;
}

/**
 * Draws the tiles, once their frame is on show.
 * @param {State} state
 * @param {number} now
 */
export function drawTiles(state, now) {
  // A game that has just ended keeps the large place until its result has been seen.
  const tensionOf = (/** @type {Game} */ { id, stage }) =>
    stage === "playing" ? (state.boards?.[id]?.tension ?? 0) : stage === "over" && id === arrangement.order[0] ? 1 : -1;
  arrangement = arrange(arrangement, new Map([...tiles].map(([id, { game }]) => [id, tensionOf(game)])), now);
  const places = layOut(tiles.size, byId("tiles").clientWidth, byId("tiles").clientHeight);
  for (const [id, { element, view, game, board }] of tiles) {
    const index = arrangement.order.indexOf(id);
    const { x, y, width } = places[index];
    Object.assign(element.style, { translate: `${Math.round(x)}px ${Math.round(y)}px`, width: `${Math.round(width)}px` });
    element.classList.toggle("featured", index === 0);
    element.dataset.stage = game.stage;
    if (board) view.show(board);
    drawSeats(state, element, game, board, now);
    setText(all(".tile-banner", element)[0], ...banner(state, game, now));
  }
}

/**
 * @param {State} state
 * @param {HTMLElement} element
 * @param {Game} game
 * @param {Board | undefined} board
 * @param {number} now
 */
function drawSeats(state, element, { players, stage, ready, outcome, tournament }, board, now) {
  const timed = (tournament ? state.tournament : state.party.settings)?.clock;
  const turn = board?.position.split(" ")[1];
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

/**
 * What is written across a board that is not being played on.
 * @param {State} state
 * @param {Game} game
 * @param {number} now
 */
function banner(state, { stage, deadline, outcome, players }, now) {
  if (stage === "called") return [deadline ? `${t("wall.tapReady")}\n${until(deadline, serverTime(state, now))}` : t("wall.tapReady")];
  if (outcome === "e" || outcome === "r") return say("wall.wins", { name: nameOf(state, players[outcome]) });
  return outcome ? [t(`wall.${outcome}`)] : [];
}
