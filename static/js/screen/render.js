// Draws a screen: the board, the two seats and the words.

import { SIDES } from "../board/position.js";
import { BoardView } from "../board/view.js";
import { describeMove, keepNotation } from "../board/words.js";
import { all, byId, setText } from "../dom.js";
import { url } from "../link.js";
import { commentaryOf } from "../room/commentary.js";
import { gameOf, inPlay, isScored, sceneOf, turnOf } from "../room/state.js";
import { nameOf, statusOf } from "../room/status.js";
import { say, t } from "../text.js";
import { clockText, formatScore, LOW_MS, timeLeft, untilTick } from "../ui/clock.js";
import { hindsightOf, showCommentary } from "../ui/commentary.js";

/** @import { Side } from "../board/position.js" */
/** @import { State } from "../room/state.js" */

const root = byId("screen");
const board = new BoardView(byId("board"));
/** @type {{moves?: string[], rewound?: number}} What the board shows. */
let drawn = {};

/**
 * @param {import("./main.js").View} view
 * @param {object} moment
 * @param {number} moment.now the time that the view is shown as of
 * @param {boolean} moment.fixed the game cannot change
 * @param {boolean} moment.inSight the players may see the page, and it cannot tell
 * @param {number} moment.startsInMs how long a stream has yet to wait for its delay
 * @returns {number} how long until the passing of time changes the page, or Infinity
 */
export function render({ state, note, shut }, { now, fixed, inSight, startsInMs }) {
  root.toggleAttribute("data-empty", !state);
  root.dataset.link = state?.link ?? "";
  for (const line of all("#note")) setText(line, ...(note && (state || line.matches("[role]")) ? say(...note) : []));
  if (!state) {
    const waiting = startsInMs ? t("watch.startsIn", { n: Math.ceil(startsInMs / 1000) }) : t(note ? "watch.standBy" : "watch.connecting");
    setText(byId("status"), shut ? t("watch.shut") : waiting);
    return startsInMs ? (startsInMs % 1000) + 1 : Infinity;
  }

  const { room } = state;
  renderBoard(state);
  renderTools(state, fixed);
  const unfinished = fixed && !room.result && state.rewound === undefined;
  setText(byId("status"), ...(shut ? [t("watch.shut")] : unfinished ? [t("watch.unfinished")] : say(...statusOf(state, now))));
  renderRemark(state, now, inSight);
  // Where only one line fits, a result, a pause or a fault comes before a remark.
  const calm = !shut && state.link === "online" && (state.rewound !== undefined || (inPlay(room) && !room.paused && !room.clock?.held));
  root.toggleAttribute("data-halted", !calm && !room.result);
  root.dataset.line = calm && byId("remark").hasChildNodes() ? "remark" : "status";
  return Math.min(...SIDES.map((side) => renderSeat(state, side, now)));
}

/** @param {State} state */
function renderBoard(state) {
  const { room, rewound } = state;
  board.show(sceneOf(state));
  if (drawn.moves === room.moves && drawn.rewound === rewound) return;
  drawn = { moves: room.moves, rewound };
  const { positions, moves } = gameOf(room, rewound);
  setText(byId("last-move"), ...(moves.length ? keepNotation(describeMove(positions[moves.length - 1], moves[moves.length - 1])) : []));
}

/**
 * @param {State} state
 * @param {number} now
 * @param {boolean} inSight
 */
function renderRemark(state, now, inSight) {
  const told = commentaryOf(state, now);
  // A running game that gives even its spectators no advice is a tournament's.
  const guarded = inSight && !state.room.advice && !state.room.result;
  showCommentary(byId("remark"), board, guarded ? { ...told, remarks: told.remarks?.map(hindsightOf) } : told);
}

/**
 * @param {State} state
 * @param {boolean} fixed
 */
function renderTools({ room, rewound }, fixed) {
  for (const link of all("#open")) {
    link.hidden = false;
    link.setAttribute("href", fixed ? url("r", room.id, "games", room.game) : url("w", room.id));
  }
  for (const steps of all("#steps")) steps.hidden = !(room.result || fixed) || !room.moves.length;
  all("[data-step]").forEach((button, i) => button.setAttribute("aria-disabled", String(i < 2 ? rewound === 0 : rewound === undefined)));
}

/**
 * @param {State} state
 * @param {Side} side
 * @param {number} now
 * @returns {number} how long until its clock ticks
 */
function renderSeat({ room, clockAt }, side, now) {
  const seat = byId(`seat-${side}`);
  const [name, score, clock] = all(".name, .score, .clock", seat);
  seat.classList.toggle("active", inPlay(room) && turnOf(room) === side);
  setText(name, nameOf(room, side) || t("room.side", { side }));
  setText(score, isScored(room) ? formatScore(room.seats[side]?.score ?? 0) : "");
  const left = room.control && (room.clock ? timeLeft(room.clock, side, now - clockAt) : room.control[side].initialMs);
  setText(clock, left === undefined ? "" : clockText(left));
  clock.classList.toggle("low", left !== undefined && left < LOW_MS);
  return left && room.clock?.running === side ? untilTick(left) : Infinity;
}
