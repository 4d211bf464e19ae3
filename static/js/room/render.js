// Writes the state onto the nodes that the server made. It changes only what differs, so it can run on any frame.

import { SIDES } from "../board/position.js";
import { all, byId, setText } from "../dom.js";
import { url } from "../link.js";
import { say, t } from "../text.js";
import { clockText, formatScore, formatTime, LOW_MS, timeLeft, untilTick } from "../ui/clock.js";
import { actionsOf } from "./actions.js";
import { absence, inPlay, isScored, myTurn, playedIn, sceneOf, turnOf } from "./state.js";
import { LONG_WAIT_MS, nameOf, statusOf } from "./status.js";

/** @typedef {import("./state.js").State} State */

const COUNTDOWN_TICK_MS = 500;
const root = byId("room");
const buttons = all("[data-action]");
/** The state of play that the board last drew. */
let drawnPlay = "";

/**
 * Draws all but the board and the lists.
 * @param {State} state
 * @param {number} now
 * @returns {number} how long until the passing of time changes the page, or Infinity
 */
export function renderTable(state, now) {
  const { room, presence } = state;
  const countdown = countdownOf(state, now);
  Object.assign(root.dataset, {
    link: state.link,
    v: room.v,
    near: room.you?.length === 1 ? room.you : SIDES[Number(Boolean(state.flipped))],
    mood: state.link === "offline" || state.link === "gone" ? "trouble" : room.result ? "over" : myTurn(room) ? "turn" : "",
  });
  setText(byId("heading"), ...say("room.versus", { e: nameOf(room, "e"), r: nameOf(room, "r") }));
  setText(byId("status"), ...say(...statusOf(state, now)));
  setText(byId("countdown"), countdown === undefined ? "" : formatTime(countdown, false));
  setText(byId("resign-dialog-title"), t("room.resignAsk", { side: room.you === "er" ? turnOf(room) : "" }));
  byId("invite").hidden = !room.you || inPlay(room) || Boolean(room.result);
  byId("terms").hidden = Boolean(room.you || inPlay(room) || room.result);
  // An invitation is from someone only while they sit there under that name.
  for (const title of all("#inviter")) title.hidden = !["", room.seats.e?.name, room.seats.r?.name].includes(title.dataset.name);
  byId("crowd").classList.toggle("nobody", !presence?.watching);
  setText(byId("crowd-count"), String(presence?.watching ?? 0));
  renderButtons(state, now);
  const counting = countdown || state.pending || SIDES.some((side) => absence(state, side, now));
  return Math.min(counting ? COUNTDOWN_TICK_MS : Infinity, ...SIDES.map((side) => renderSeat(state, side, now)));
}

/**
 * @param {State} state
 * @param {number} now
 */
function countdownOf({ room, leaveAt, clockAt }, now) {
  const deadline = leaveAt ?? (room.clock?.firstMoveMs && clockAt + room.clock.firstMoveMs);
  return deadline ? Math.max(0, deadline - now) : undefined;
}

/**
 * @param {State} state
 * @param {import("../board/position.js").Side} side
 * @param {number} now
 * @returns {number} how long until its clock ticks
 */
function renderSeat(state, side, now) {
  const { room } = state;
  const seat = room.seats[side];
  const node = byId(`seat-${side}`);
  const [name, note, score, clock] = all(".name, .note, .score, .clock", node);
  const away = absence(state, side, now);
  node.classList.toggle("free", !seat);
  node.classList.toggle("away", away !== undefined);
  node.classList.toggle("active", inPlay(room) && turnOf(room) === side);
  name.translate = !seat || Boolean(seat.bot);
  setText(name, nameOf(room, side));
  setText(note, noteOf(room, side, away));
  setText(score, isScored(room) ? formatScore(seat?.score ?? 0) : "");
  clock.hidden = !room.control;
  if (!room.control) return Infinity;

  const left = room.clock ? timeLeft(room.clock, side, now - state.clockAt) : room.control[side].initialMs;
  const running = room.clock?.running === side;
  setText(clock, clockText(left));
  clock.classList.toggle("long", Math.max(room.control.e.initialMs, room.control.r.initialMs) >= 3_600_000);
  clock.classList.toggle("running", running);
  clock.classList.toggle("low", running ? left < LOW_MS : !left);
  return running && left ? untilTick(left) : Infinity;
}

/**
 * @param {import("./state.js").Room} room
 * @param {import("../board/position.js").Side} side
 * @param {number | undefined} away
 */
function noteOf(room, side, away) {
  const level = room.seats[side]?.bot;
  if (level) return t("room.level", { level });
  if (away !== undefined) return `${t("room.away")} ${away && away < LONG_WAIT_MS ? formatTime(away, false) : ""}`;
  if (room.learner === side) return t("room.learner", { who: room.you === side ? "you" : "" });
  return room.you === side ? t("room.you") : t("room.side", { side });
}

/**
 * @param {State} state
 * @param {number} now
 */
function renderButtons(state, now) {
  const { room } = state;
  const actions = actionsOf(state, now);
  /** @type {Record<string, unknown>} */
  const pressed = { forces: state.forces, gauge: state.gauge, sound: !state.silent, list: room.listed, flip: state.flipped };
  for (const button of buttons) {
    const act = button.dataset.action ?? "";
    const toggle = act.replace("-menu", "");
    // A button that keeps its place is disabled instead, so that its neighbours never move under a finger.
    button.toggleAttribute("stays" in button.dataset ? "disabled" : "hidden", !actions[act]);
    if (toggle in pressed) button.setAttribute("aria-pressed", String(Boolean(pressed[toggle])));
    if (act === "claim") setText(button, t("room.claim", { moves: room.party ? 0 : playedIn(room), waits: Number(!myTurn(room)) }));
    if (act === "review") button.setAttribute("href", url("r", room.id, "games", room.game));
    if (act === "learn" || act === "lesson") button.setAttribute("href", `${url("learn")}?${state.watchOnly ? "watch" : "room"}=${room.id}`);
  }
  root.classList.toggle("seated", Boolean(room.you));
}

/**
 * @param {State} state
 * @param {import("../board/board.js").Board} board
 */
export function renderBoard(state, board) {
  const { room, pending } = state;
  if (board.flipped !== Boolean(state.flipped)) board.flip(!board.flipped);
  // A refusal is about the state of play that it met, and would hide the buttons of the next.
  const play = JSON.stringify([room.game, room.result, room.offer, room.paused, room.you, inPlay(room)]);
  if (play !== drawnPlay) board.dismiss();
  drawnPlay = play;
  if (state.whatIf) return;
  const live = (state.rewound ?? state.opening) === undefined;
  board.show({ ...sceneOf(state), options: live && myTurn(room) && state.link !== "gone" ? state.options : null });
  if (board.pending && !pending) board.refuse(state.refusal ?? "");
  if (live && pending && !board.pending) board.setPending(pending.move);
}
