// The move list, and the links to the room's earlier games.

import { keepNotation } from "../board/words.js";
import { byId, el, setText } from "../dom.js";
import { url } from "../link.js";
import { say } from "../text.js";
import { closeDialogs } from "../ui/dialog.js";
import { MoveList } from "../ui/move-list.js";
import { gameOf, rewind } from "./state.js";

/**
 * @param {import("./main.js").Page} page
 * @returns {(state: import("./state.js").State) => void} draws what has changed
 */
export function startHistory(page) {
  const list = new MoveList(byId("moves-scroller"), (ply) => {
    closeDialogs();
    page.change(rewind(page.state(), ply));
  });
  /** @type {import("./state.js").State | undefined} */
  let drawn;
  /** @type {string[]} */
  let positions = [];
  return (state) => {
    const { room, opening, rewound = opening } = state;
    const grew = room.moves !== drawn?.room.moves;
    if (grew) positions = renderMoves(list, room, room.start === drawn?.room.start ? positions : []);
    if (grew || rewound !== (drawn?.rewound ?? drawn?.opening) || room.aids !== drawn?.room.aids) {
      for (const button of list.items) button.toggleAttribute("disabled", !room.aids);
      list.point(rewound ?? room.moves.length, true);
    }
    setText(byId("last-move"), ...keepNotation((!room.result && !room.aids && list.items[(opening ?? room.moves.length) - 1]?.title) || ""));
    if (room.games !== drawn?.room.games) renderGames(room);
    drawn = state;
  };
}

/**
 * @param {MoveList} list
 * @param {import("./state.js").Room} room
 * @param {string[]} positions those of the moves that are listed
 * @returns {string[]} the same, once the list is right
 */
function renderMoves(list, room, positions) {
  const changed = list.items.findIndex((button, i) => button.dataset.move !== room.moves[i]);
  if (changed >= 0) for (const button of list.items.splice(changed)) button.parentElement?.remove();
  const game = gameOf(room, room.moves.length, positions.slice(0, list.items.length + 1));
  byId("moves").dataset.first = room.start.split(" ")[1];
  for (const move of room.moves.slice(list.items.length)) {
    const button = el("button", { type: "button", translate: false }, move);
    button.dataset.move = move;
    button.toggleAttribute("data-book", list.items.length < (room.book ?? 0));
    list.add(button, game);
    byId("moves").append(el("li", {}, button));
  }
  return game.positions;
}

/** @param {import("./state.js").Room} room */
function renderGames({ id, games }) {
  const items = games.map(({ game, players, winner, reason }) => {
    const words = say("room.pastGame", { game, winner, reason, name: winner && players[winner] });
    return el("li", {}, el("a", { href: url("r", id, "games", game) }, ...words));
  });
  // A snapshot for a page has only the latest games. The replay of any game lists them all.
  const older = (games[0]?.game ?? 1) - 1;
  if (older) items.unshift(el("li", {}, el("a", { href: url("r", id, "games", older) }, ...say("room.olderGames"))));
  byId("games").replaceChildren(...items.reverse());
}
