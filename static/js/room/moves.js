// The move list, and the links to the room's earlier games.

import { applyMove } from "../board/position.js";
import { describeMove } from "../board/words.js";
import { byId, el, setText } from "../dom.js";
import { url } from "../link.js";
import { say } from "../text.js";

const list = byId("moves");
/** @type {{move: string, after: string, button: HTMLButtonElement}[]} One for each item of the list. */
const rows = [];
/** @type {import("./state.js").State | undefined} */
let drawn;

/** @param {import("./state.js").State} state */
export function renderMoves(state) {
  const { room, rewound } = state;
  const grew = room.moves !== drawn?.room.moves;
  if (grew) renderRows(room);
  if (grew || rewound !== drawn?.rewound || room.aids !== drawn?.room.aids) {
    const current = rows[(rewound ?? rows.length) - 1]?.button;
    for (const { button } of rows) {
      button.disabled = !room.aids;
      button.setAttribute("aria-current", String(button === current));
    }
    const scroller = byId("moves-scroller");
    scroller.scrollTop = (current?.offsetTop ?? 0) - scroller.clientHeight / 2;
  }
  setText(byId("last-move"), (!room.result && !room.aids && rows.at(-1)?.button.title) || "");
  if (room.games !== drawn?.room.games) renderGames(room);
  drawn = state;
}

/** @param {import("./state.js").Room} room */
function renderRows({ moves, start, rules }) {
  const changed = rows.findIndex((row, i) => row.move !== moves[i]);
  if (changed >= 0) for (const { button } of rows.splice(changed)) button.parentElement?.remove();
  list.dataset.first = start.split(" ")[1];
  for (const move of moves.slice(rows.length)) {
    const before = rows.at(-1)?.after ?? start;
    const button = el("button", { type: "button", title: describeMove(before, move), value: String(rows.length + 1) }, move);
    rows.push({ move, after: applyMove(before, move, rules), button });
    list.append(el("li", {}, button));
  }
}

/** @param {import("./state.js").Room} room */
function renderGames({ id, games }) {
  const items = games.map(({ game, players, winner }) => {
    const words = say("room.pastGame", { game, winner, name: winner && players[winner] });
    return el("li", {}, el("a", { href: url("r", id, "games", game) }, ...words));
  });
  byId("games").replaceChildren(...items.reverse());
}
