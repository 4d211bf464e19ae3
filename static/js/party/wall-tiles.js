// The games on the wall: a tile each, with its board, names and clocks.

import { all, byId, setText } from "../dom.js";
import { say, t } from "../text.js";
import { gameById, nameOf, serverTime } from "./state.js";
import { drawTile, makeTile } from "./tile.js";
import { commentOn } from "./wall-commentary.js";
import { arrange, layOut } from "./wall-layout.js";
import { legWords, until } from "./words.js";

/** @import { Board, Game, State } from "./state.js" */

/** How long a finished game stays up, with its result. */
const LINGER_MS = 6000;

/** @type {Map<number, import("./tile.js").Tile & {game: Game, board?: Board, leaves?: number}>} */
const tiles = new Map();
let arrangement = { order: /** @type {number[]} */ ([]), since: 0 };

/** @param {Game} game */
function addTile(game) {
  const tile = makeTile(game.id);
  byId("tiles").append(tile.element);
  tiles.set(game.id, { ...tile, game });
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
    // A game that ended before its board came would linger as the empty start.
    if (game?.stage === "over") tile.leaves ??= game.room && !state.boards?.[id] ? now : now + LINGER_MS;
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
  if (!tiles.size) commentOn(state, undefined, now);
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
  arrangement = arrange(arrangement, new Map([...tiles].map(([id, { game }]) => [id, tensionOf(game)])), now, state.party.pinned);
  const places = layOut(tiles.size, byId("tiles").clientWidth, byId("tiles").clientHeight);
  for (const [id, { element, view, game }] of tiles) {
    const index = arrangement.order.indexOf(id);
    const { x, y, width } = places[index];
    Object.assign(element.style, { translate: `${Math.round(x)}px ${Math.round(y)}px`, width: `${Math.round(width)}px` });
    element.classList.toggle("featured", index === 0);
    drawTile(state, { element, view }, game, now);
    setText(all(".tile-leg", element)[0], legWords(game));
    setText(all(".tile-banner", element)[0], ...banner(state, game, now));
  }
  commentOn(state, tiles.get(arrangement.order[0]), now);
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
