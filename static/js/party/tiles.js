// The games on the wall: a tile each, with its board, names and clocks.

import { BoardView } from "../board/view.js";
import { all, byId, setText } from "../dom.js";
import { formatTime, LOW_MS, timeLeft } from "../room/clock.js";
import { say, t } from "../text.js";
import { serverNow, state } from "./feed.js";
import { arrange, layOut } from "./layout.js";
import { nameOf, SIDES } from "./state.js";
import { until } from "./words.js";

/** @import { Game } from "./state.js" */

/** How long a finished game stays up, with its result. */
const LINGER_MS = 6000;

/**
 * @typedef {object} Board
 * @property {number} game
 * @property {string} position
 * @property {import("../board/position.js").Rules} rules
 * @property {string} [last]
 * @property {import("../room/state.js").Clock} [clock]
 * @property {number} tension
 */

/** @type {Map<number, Board & {at: number}>} */
const boards = new Map();
/** @type {Map<number, {element: HTMLElement, view: BoardView, game: Game, leaves?: number}>} */
const tiles = new Map();
let arrangement = { order: /** @type {number[]} */ ([]), since: 0 };

/** @param {Board[]} changed */
export function hearBoards(changed) {
  // Until the first boards come, the large place is anyone's.
  if (!boards.size) arrangement.since = -Infinity;
  for (const board of changed) boards.set(board.game, { ...board, at: performance.now() });
}

/** @param {Game} game */
function addTile(game) {
  const element = /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (byId("tile")).content.children[0].cloneNode(true));
  element.dataset.game = String(game.id);
  byId("tiles").append(element);
  tiles.set(game.id, { element, view: new BoardView(all(".board", element)[0]), game });
}

/** Brings the tiles into line with the games, and returns how many there are. */
export function updateTiles() {
  const now = performance.now();
  for (const game of state.games) if (!tiles.has(game.id)) addTile(game);
  for (const [id, tile] of tiles) {
    const game = [...state.games, ...state.results].find((game) => game.id === id);
    if (game?.stage === "over") tile.leaves ??= now + LINGER_MS;
    if (game && now < (tile.leaves ?? Infinity)) {
      tile.game = game;
    } else {
      tile.element.remove();
      tiles.delete(id);
      boards.delete(id);
    }
  }
  return tiles.size;
}

/** Draws the tiles, once their frame is on show. */
export function drawTiles() {
  const now = performance.now();
  // A game that has just ended keeps the large place until its result has been seen.
  const tensionOf = (/** @type {Game} */ { id, stage }) =>
    stage === "playing" ? (boards.get(id)?.tension ?? 0) : stage === "over" && id === arrangement.order[0] ? 1 : -1;
  arrangement = arrange(arrangement, new Map([...tiles].map(([id, { game }]) => [id, tensionOf(game)])), now);
  const places = layOut(tiles.size, byId("tiles").clientWidth, byId("tiles").clientHeight);
  for (const [id, { element, view, game }] of tiles) {
    const index = arrangement.order.indexOf(id);
    const { x, y, width } = places[index];
    Object.assign(element.style, { translate: `${Math.round(x)}px ${Math.round(y)}px`, width: `${Math.round(width)}px` });
    element.classList.toggle("featured", index === 0);
    element.dataset.stage = game.stage;
    const board = boards.get(id);
    if (board) view.show(board);
    drawSeats(element, game, board, now);
    setText(all(".tile-news", element)[0], ...news(game));
  }
}

/**
 * @param {HTMLElement} element
 * @param {Game} game
 * @param {(Board & {at: number}) | undefined} board
 * @param {number} now
 */
function drawSeats(element, { players, stage, ready, outcome, tournament }, board, now) {
  const timed = (tournament ? state.tournament : state.party.settings)?.clock;
  const turn = board?.position.split(" ")[1];
  for (const side of SIDES) {
    const [seat] = all(`.tile-seat[data-side=${side}]`, element);
    const left = stage === "playing" && timed && board?.clock ? timeLeft(board.clock, side, now - board.at) : undefined;
    const points = outcome === "draw" ? "½" : outcome === side ? "1" : "0";
    const mark = stage === "over" ? points : ready?.[side] ? "✓" : "";
    setText(all(".tile-name", seat)[0], nameOf(state, players[side]));
    setText(all(".tile-clock", seat)[0], left === undefined ? mark : formatTime(left, false));
    seat.classList.toggle("lit", stage === "playing" ? turn === side : outcome === side || Boolean(ready?.[side]));
    seat.classList.toggle("low", left !== undefined && left < LOW_MS);
  }
}

/**
 * What is written across a board that is not being played on.
 * @param {Game} game
 */
function news({ stage, deadline, outcome, players }) {
  if (stage === "called") return [deadline ? `${t("wall.tapReady")}\n${until(deadline, serverNow())}` : t("wall.tapReady")];
  if (outcome === "e" || outcome === "r") return say("wall.wins", { name: nameOf(state, players[outcome]) });
  return outcome ? [t(`wall.${outcome}`)] : [];
}
