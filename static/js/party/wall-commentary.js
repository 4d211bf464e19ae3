// The line of commentary under the wall's largest game. It listens to that game's room.

import { el } from "../dom.js";
import { socketUrl } from "../link.js";
import { connect } from "../socket.js";
import { applyCommentary, hindsightOf, hurried, markRemark, showCommentary } from "../ui/commentary.js";
import { nameOf } from "./state.js";

/** @import { BoardView } from "../board/view.js" */
/** @import { Game, State } from "./state.js" */

const line = el("span", { role: "status" });
const frame = el("p", { className: "tile-commentary" }, line);

/** @type {{room: string, view: BoardView, close: () => void, remarks: import("../ui/commentary.js").Remark[]} | undefined} */
let followed;

/**
 * @param {string} room
 * @param {BoardView} view
 */
function follow(room, view) {
  const { close } = connect({
    address: () => `${socketUrl("ws", room)}?with=commentary,background,recent`,
    onMessage(message) {
      if (followed && message.type === "commentary") followed.remarks = applyCommentary(followed.remarks, message);
    },
    onLink() {},
  });
  return { room, view, close, remarks: [] };
}

/**
 * @param {State} state
 * @param {{element: HTMLElement, view: BoardView, game: Game} | undefined} tile the largest, if there is one
 * @param {number} now
 */
export function commentOn(state, tile, now) {
  if (followed && followed.room !== tile?.game.room) {
    followed.close();
    markRemark(followed.view, undefined);
    frame.remove();
    followed = undefined;
  }
  if (!tile?.game.room) return;
  const { element, view, game } = tile;
  if (!followed) element.append(frame);
  followed ??= follow(tile.game.room, view);
  const board = game.stage === "playing" ? state.boards?.[game.id] : undefined;
  showCommentary(line, view, {
    // The players can see the wall too.
    remarks: game.tournament ? followed.remarks.map(hindsightOf) : followed.remarks,
    names: { e: nameOf(state, game.players.e), r: nameOf(state, game.players.r) },
    short: board && hurried(board.clock, now - board.at),
    ended: game.stage === "over",
  });
}
