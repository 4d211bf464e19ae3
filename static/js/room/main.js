// The room page: it holds the state, passes every message through `apply`, and draws at most once a frame.

import "../header.js";
import { Board } from "../board/board.js";
import { byId, pageData, recall, remember } from "../dom.js";
import { url } from "../link.js";
import { t } from "../text.js";
import { renderChat, startChat } from "./chat.js";
import { showCarryLink, startCommands } from "./commands.js";
import { connectRoom } from "./connection.js";
import { closeDialogs, toast } from "./dialogs.js";
import { renderMoves } from "./moves.js";
import { renderBoard, renderTable } from "./render.js";
import { signalMessage, signalState } from "./signals.js";
import { apply, inPlay } from "./state.js";

/**
 * What the page's parts share.
 * @typedef {object} Page
 * @property {() => State} state
 * @property {(changes: Partial<State>) => void} change for what only this page knows, such as a flipped board
 * @property {(request: object) => boolean} send
 * @property {() => Promise<Aids | undefined>} aids loads them at their first use
 * @property {Board} board
 * @property {string} name what this guest is called
 * @typedef {import("./state.js").State} State
 * @typedef {ReturnType<typeof import("./aids.js").startAids>} Aids
 */

/** Long enough to see how a party's game ended. */
const BACK_TO_PARTY_MS = 8000;

/** @type {{snapshot: import("./state.js").Room, name: string, origin: string, watchOnly: boolean}} */
const { snapshot, name, origin, watchOnly } = pageData("room-data");

/** @type {State} */
let state = {
  room: snapshot,
  clockAt: performance.now(),
  link: "connecting",
  watchOnly,
  newcomer: !recall("learned") && !recall("played"),
  silent: recall("silent") === "1",
  forces: recall("forces") !== "0",
  gauge: recall("gauge") === "1",
};
let frame = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let tick;
/** @type {Aids | undefined} */
let aids;

const board = new Board(byId("board"), {
  onMove(move) {
    change(apply(state, { type: "chosen", move }, performance.now()));
    connection.sendPending();
  },
});

/** @type {Page} */
const page = { state: () => state, change, send, aids: loadAids, board, name: recall("name") || name };

const connection = connectRoom({
  state: page.state,
  onMessage: receive,
  onLink: (link) => change({ link }),
  onCaughtUp: introduce,
});

/** @param {Partial<State>} changes */
function change(changes) {
  state = { ...state, ...changes };
  signalState(state);
  redraw();
}

function redraw() {
  frame ||= requestAnimationFrame(render);
}

function render() {
  frame = 0;
  const now = performance.now();
  if (state.leaveAt && now >= state.leaveAt) return location.replace(url("p", state.room.party ?? ""));
  aids?.beforeBoard(state);
  renderBoard(state, board);
  aids?.afterBoard(state);
  renderMoves(state);
  renderChat(state);
  const wait = renderTable(state, now);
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
  signalMessage(state, message);
  if (message.type === "carryCode") showCarryLink(origin, room.id, message.code);
  if (before.you && !room.you) {
    closeDialogs();
    introduce();
  }
  if (room.result && !before.result) {
    if (room.you) remember("played", "1");
    change({ newcomer: state.newcomer && !room.you, leaveAt: room.party ? madeAt + BACK_TO_PARTY_MS : undefined });
  }
  if (!aids && room.aids && inPlay(room) && room.moves.length && (state.forces || state.gauge)) void loadAids();
}

/** Gives a spectator's connection the name that others see. */
function introduce() {
  if (!state.room.you) connection.send({ type: "rename", name: page.name });
}

/** @param {object} request */
function send(request) {
  const sent = connection.send(request);
  if (!sent) toast(t("net.unreachable"));
  return sent;
}

async function loadAids() {
  try {
    const { startAids } = await import("./aids.js");
    aids ??= startAids(page);
    redraw();
  } catch {
    toast(t("net.unreachable"));
  }
  return aids;
}

remember("name", page.name);
startChat(send);
startCommands(page);
signalState(state);
render();
