// The card of the games that are on, in the lobby and on the host's page: small live boards, and rows for the rest.

import { all, byId, el } from "../dom.js";
import { url } from "../link.js";
import { t } from "../text.js";
import { fold, renderCardList } from "./elements.js";
import { gameRow } from "./list-items.js";
import { gameById } from "./state.js";
import { drawTile, makeTile } from "./tile.js";
import { legWords } from "./words.js";

/** @import { GameItem } from "./list-items.js" */
/** @import { State } from "./state.js" */

/** @type {WeakMap<Element, import("./tile.js").Tile>} */
const tiles = new WeakMap();

/**
 * @param {GameItem} game
 * @param {Node | string} action
 */
function liveItem(game, action) {
  const tile = makeTile(game.id);
  const caption = [t("party.watch"), legWords(game), game.pinned && t("party.pinned")].filter(Boolean).join(" · ");
  const item = el("li", { className: "live" }, el("a", { href: url("w", game.room ?? "") }, tile.element, el("span", {}, caption)), action);
  tiles.set(item, tile);
  return item;
}

/**
 * @param {(GameItem & {live: boolean})[]} games those that are live get a board
 * @param {number} shown how many stay out of the fold
 * @param {(game: GameItem) => Node | string} [actionOf]
 */
export function showGames(games, shown, actionOf = () => "") {
  renderCardList("games", games, (game) => (game.live ? liveItem : gameRow)(game, actionOf(game)));
  fold(byId("games-more"), all("#games > li"), shown);
}

/**
 * Brings the boards and their clocks up to date.
 * @param {State} state
 * @param {number} now
 */
export function drawGames(state, now) {
  for (const item of all("#games > .live:not(.folded)")) {
    const tile = tiles.get(item);
    const game = gameById(state, Number(tile?.element.dataset.game));
    if (tile && game) drawTile(state, tile, game, now);
  }
}
