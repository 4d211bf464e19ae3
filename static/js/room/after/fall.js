// The end of a game on the board: the result for a moment, and a star on the animal that was nearest the fallen rock.

import { fetchMoves } from "../../board/free-play.js";
import { RESERVE } from "../../board/notation.js";
import { parsePosition, shiftsOf } from "../../board/position.js";
import { renderMarkers } from "../../board/render.js";
import { el } from "../../dom.js";
import { say } from "../../text.js";
import { gameOf, sceneOf } from "../state.js";
import { headlineOf } from "./offers.js";

/** @import { Room, State } from "../state.js" */

const BANNER_MS = 4000;

/**
 * Where the animal that won stands after the last push.
 * @param {Room} room
 */
async function nearestIn(room) {
  const [before] = gameOf(room).positions.slice(-2);
  const move = room.moves.at(-1) ?? "";
  const { options } = await fetchMoves(before, room.rules);
  const nearest = options.pushes?.find((push) => push.move === move)?.nearest;
  return shiftsOf(parsePosition(before), move).find(({ from }) => (from || RESERVE) === nearest)?.to;
}

/**
 * @param {import("../main.js").Page} page
 * @param {State} first
 */
export function startFall({ board, change }, first) {
  const banner = el("p", { id: "banner" });
  // The status line tells a screen reader the same.
  banner.setAttribute("aria-hidden", "true");
  let announced = first.room.result ? first.room.game : 0;
  let timer = 0;
  /** @type {{game: number, cell?: string}} */
  let nearest = { game: 0 };
  let marked = "";

  /** @param {Room} room */
  function announce(room) {
    announced = room.game;
    banner.replaceChildren(...say(...headlineOf(room)));
    // It keeps to the half of the board that the last move did not start in.
    const rank = Number(room.moves.at(-1)?.match(/\d/)?.[0] ?? 3);
    banner.className = `${(board.flipped ? rank < 3 : rank > 3) ? "low" : ""} ${room.result?.reason === "rock" ? "late" : ""}`;
    board.element.append(banner);
    clearTimeout(timer);
    timer = setTimeout(() => banner.remove(), BANNER_MS);
  }

  return (/** @type {State} */ state) => {
    const { room } = state;
    const live = !state.whatIf && state.rewound === undefined;
    // A result can be undone, and the same game then ends again.
    if (!room.result) [announced, nearest] = [0, { game: 0 }];
    if (room.result && announced !== room.game) announce(room);
    if (!room.result || !live || state.reviewing) banner.remove();

    const fallen = live && sceneOf(state).over;
    if (fallen && nearest.game !== room.game && state.link === "online") {
      const asked = (nearest = { game: room.game });
      nearestIn(room).then((cell) => {
        Object.assign(asked, { cell });
        change({});
      }, () => {}); // The status line says it in words.
    }
    const cell = (fallen && nearest.game === room.game && nearest.cell) || "";
    if (cell !== marked) renderMarkers(board.field, "nearest", cell ? [cell] : []);
    marked = cell;
  };
}
