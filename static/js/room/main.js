// The room page: it holds the state, passes every message through `apply`, and draws at most once a frame.

import "../header.js";
import "../ui/double-tap.js";
import { Board } from "../board/board.js";
import { byId, pageData, recall, remember } from "../dom.js";
import { url } from "../link.js";
import { t } from "../text.js";
import { closeDialogs } from "../ui/dialog.js";
import { copy, share } from "../ui/share.js";
import { toast } from "../ui/toast.js";
import { alertToMessage, alertToNews, alertToState } from "./alerts.js";
import { announceHeld, renderChat, startChat } from "./chat.js";
import { showCarryLink, startCommands } from "./commands.js";
import { connectRoom } from "./connection.js";
import { startHistory } from "./history.js";
import { startOpening } from "./opening.js";
import { renderBoard, renderTable } from "./render.js";
import { apply, inPlay, isCommented, seatName, termsOf, withOutbox } from "./state.js";

/**
 * What the page's parts share.
 * @typedef {object} Page
 * @property {() => State} state
 * @property {(changes: Partial<State>) => void} change for what only this page knows, such as a flipped board
 * @property {(request: object) => void} send puts a request in the outbox
 * @property {(requestId: string) => void} discard takes a failed chat line out of it
 * @property {() => Promise<Aids | undefined>} aids loads them at their first use
 * @property {Board} board
 * @property {string} origin of the links that are shared
 * @property {string} name what this guest is called
 * @property {boolean} unasked they have yet to be asked for their name
 * @typedef {import("./state.js").State} State
 * @typedef {ReturnType<typeof import("./aids.js").startAids>} Aids
 */

/** Long enough to see how a party's game ended. */
const BACK_TO_PARTY_MS = 8000;

/** @type {{snapshot: import("./state.js").Room, abridged: boolean, name: string, ownName: boolean, unasked: boolean, origin: string, watchOnly: boolean}} */
const { snapshot, abridged, name, ownName, unasked, origin, watchOnly } = pageData("room-data");

/** @type {State} */
let state = {
  room: snapshot,
  abridged,
  clockAt: performance.now(),
  link: "connecting",
  watchOnly,
  newcomer: !recall("learned") && !recall("played"),
  silent: recall("silent") === "1",
  forces: recall("forces") === "1",
  gauge: recall("gauge") === "1",
};
let frame = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let tick;
/** @type {Aids | undefined} */
let aids;
let aidsTries = 0;
/** @type {((state: State) => void) | undefined} */
let slowGame;
const first = state;
/** @type {((state: State) => void) | undefined} */
let renderAfter;
let afterTries = 0;
let afterLoading = false;
/** @type {((state: State, now: number) => void) | undefined} */
let renderCommentary;
let commentaryTries = 0;

const board = new Board(byId("board"), {
  onMove(move) {
    state = apply(state, { type: "chosen", move }, performance.now());
    connection.send({ type: "move", ply: state.pending?.ply, move });
  },
});

const connection = connectRoom({
  state: () => state,
  onMessage: receive,
  onLink: (link) => (link === "gone" ? lose() : change({ link })),
  onCaughtUp: introduce,
  onOutbox: (outbox) => change(withOutbox(state, outbox, performance.now())),
  onDelay: () => toast(t("net.unconfirmed")),
});
const { send, discard } = connection;

/** @type {Page} */
const page = { state: () => state, change, send, discard, aids: loadAids, board, origin, unasked, name: ownName ? name : recall("name") || seatName(snapshot) || name };

const renderHistory = startHistory(page);
const followOpening = startOpening(page);

/** @param {Partial<State>} changes */
function change(changes) {
  state = { ...state, ...changes };
  state.opening = followOpening(state);
  alertToState(state);
  alertToNews(state);
  followSlowGame();
  redraw();
}

function followSlowGame() {
  const { room, presence } = state;
  const leftAlone = !room.control && inPlay(room) && (presence?.seats.e?.here === false || presence?.seats.r?.here === false);
  if (slowGame || !room.you || room.party || !(isSecureContext || room.control?.e.daysPerMove || leftAlone)) return slowGame?.(state);
  slowGame = () => undefined;
  import("./slow-game.js")
    .then((module) => module.startSlowGame({ state: page.state, send: connection.tell, toast, share, copy, origin }))
    .then((follow) => (slowGame = follow)(state))
    .catch(() => undefined); // The game can be played without it.
}

function redraw() {
  frame ||= requestAnimationFrame(render);
}

function render() {
  frame = 0;
  const now = performance.now();
  if (state.leaveAt && now >= state.leaveAt) return location.replace(url("p", state.room.party ?? ""));
  const focused = document.activeElement;
  aids?.beforeBoard(state);
  renderBoard(state, board);
  aids?.afterBoard(state);
  const following = state.room.aids && state.room.moves.length && (inPlay(state.room) || state.rewound !== undefined);
  if (following && (state.forces || state.gauge) && !aidsTries) void loadAids();
  renderHistory(state);
  renderChat(state, page);
  const wait = renderTable(state, now);
  if (state.room.result || state.presence?.queue || termsOf(state.room) !== termsOf(first.room)) void loadAfter();
  renderAfter?.(state);
  if (byId("room").classList.toggle("commented", isCommented(state.room)) && state.link === "online") loadCommentary();
  renderCommentary?.(state, now);
  // A button that has done its job and gone would drop the focus to the top of the page.
  if (focused?.matches("[data-action][hidden], [data-action]:disabled")) board.focusCell();
  clearTimeout(tick);
  if (wait < Infinity) tick = setTimeout(redraw, wait);
}

/**
 * @param {any} message
 * @param {number} madeAt
 */
function receive(message, madeAt) {
  const before = state.room;
  change(apply(state, message, madeAt));
  const { room } = state;
  alertToMessage(state, message);
  if (message.type === "carryCode") showCarryLink(origin, room.id, message.code);
  if (message.type === "spectators") void import("./spectators.js").then((list) => list.show(page, message));
  if (room.seating !== before.seating || (room.seating && message.type === "pong")) {
    import("./seat-requests.js").then((requests) => requests.follow(page), () => {});
  }
  if (message.type === "chatLog") announceHeld(before, room);
  // A name that the server will not take must not stand between a guest and every seat.
  if (message.code === "bad_message" && ["rename", "sit"].includes(message.for)) remember("name", (page.name = seatName(room) || name));
  if (before.you && !room.you) {
    closeDialogs();
    introduce();
  }
  if (room.result && !before.result) {
    if (room.you) remember("played", "1");
    change({ newcomer: state.newcomer && !room.you, leaveAt: room.party ? madeAt + BACK_TO_PARTY_MS : undefined });
  }
}

/** The room has been deleted, so nothing counts down in it. Its party goes on. */
function lose() {
  const { room } = state;
  const clock = room.clock && { e: room.clock.e, r: room.clock.r };
  change({ link: "gone", room: { ...room, clock }, presence: undefined, leaveAt: room.party ? performance.now() + BACK_TO_PARTY_MS : undefined });
}

/** Gives a spectator's connection the name that others see. */
function introduce() {
  if (!state.room.you) connection.tell({ type: "rename", name: page.name });
}

async function loadAids() {
  if (aids) return aids;
  try {
    // A browser remembers a module that failed to load, so each try has an address of its own.
    const { startAids } = await import(`./aids.js${"?".repeat(aidsTries++)}`);
    aids ??= startAids(page);
    redraw();
  } catch {
    toast(t("net.unreachable"));
  }
  return aids;
}

function loadCommentary() {
  if (renderCommentary || commentaryTries > 4) return;
  renderCommentary = () => undefined;
  import(`./commentary.js${"?".repeat(commentaryTries++)}`)
    .then((module) => module.startCommentary(page))
    .then((draw) => (renderCommentary = draw))
    .then(redraw, () => (renderCommentary = undefined));
}

async function loadAfter() {
  if (afterLoading || state.link === "offline") return;
  afterLoading = true;
  try {
    const { startAfter } = await import(`./after/main.js${"?".repeat(afterTries++)}`);
    renderAfter = await startAfter(page, first);
    redraw();
  } catch {
    // The status line and Rematch do without it until a later frame tries again.
    afterLoading = false;
  }
}

remember("name", page.name);
state = withOutbox(state, connection.entries(), performance.now());
state.opening = followOpening(state);
startChat(send);
startCommands(page);
alertToState(state);
render();
