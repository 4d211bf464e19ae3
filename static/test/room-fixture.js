// A room in play, for the tests of the room page's pure parts.

import { readFileSync } from "node:fs";
import { applyMove, parsePosition } from "../js/board/position.js";
import { apply } from "../js/room/state.js";
import { addTexts } from "../js/text.js";

for (const area of ["room", "net", "after"]) {
  addTexts(JSON.parse(readFileSync(new URL(`../../views/text/en/${area}.json`, import.meta.url), "utf8")));
}

export const START = "...../...../.ooo./...../..... e - 0";

/** Ada's page as the game begins, with some fields of the room changed. */
export function seated(changes = {}) {
  const seats = { e: { name: "Ada" }, r: { name: "Bo" } };
  const room = { v: 2, id: "room", game: 1, start: START, position: START, rules: {}, moves: [], seats, result: null, games: [], chat: [], you: "e" };
  return { room: { ...room, ...changes }, clockAt: 0, link: "online" };
}

/** A move's event as the server makes it. */
function moved({ position, rules }, move) {
  const [from, to] = [position, applyMove(position, move, rules)].map(parsePosition);
  const changed = Object.keys({ ...from.cells, ...to.cells }).filter((cell) => from.cells[cell] !== to.cells[cell]);
  return { type: "moved", move, cells: Object.fromEntries(changed.map((cell) => [cell, to.cells[cell] ?? "."])), turn: to.turn };
}

/** Applies events in order, numbering them. A string is a move. */
export function after(state, ...events) {
  for (const event of events) {
    state = apply(state, { ...(typeof event === "string" ? moved(state.room, event) : event), v: state.room.v + 1 }, 0);
  }
  return state;
}

/** The state once the server has said that Bo is away, and is waited for so long. */
export function boAway(state, waitMs) {
  return apply(state, { type: "presence", seats: { e: { here: true }, r: { here: false, waitMs } }, watching: 0, names: [] }, 0);
}
