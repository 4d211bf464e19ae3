// A page that only shows a game: a frame on another site, a stream or a channel. It follows one room at a time.

import { all, byId, pageData } from "../dom.js";
import { socketUrl } from "../link.js";
import { apply, rewind } from "../room/state.js";
import { connect } from "../socket.js";
import { fillElsewhere } from "../ui/elsewhere.js";
import { listenToStepKeys } from "../ui/step-keys.js";
import { startChannel } from "./channel.js";
import { delayLine } from "./delay.js";
import { render } from "./render.js";

/** @import { Room, State } from "../room/state.js" */

/**
 * @typedef {object} View all that the page draws
 * @property {State} [state] absent until a room has been heard from
 * @property {import("../room/status.js").Sentence} [note] why the channel shows this game, or none
 * @property {boolean} [shut] the room takes no more spectators
 */

/** A closed room may open again, and a stream has nobody to reload it. */
const RETRY_SHUT_MS = 30_000;
/** From this delay on, a stream tells of a tournament's threats. */
const SAFE_DELAY_MS = 60_000;

/** @type {{watch: string, snapshot: Room | null, fixed: boolean, commentary: any, delayMs: number, framed: boolean, channel?: import("./channel.js").Channel}} */
const { watch, snapshot, fixed, commentary, delayMs, framed, channel } = pageData("screen-data");

/** @type {(room: Room) => State} */
const stateOf = (room) => ({ room, clockAt: performance.now(), link: fixed ? "online" : "connecting", watchOnly: true, commentary: commentary ? [commentary] : [] });

/** @type {View} The game as it is now, which a stream shows later. */
let live = { state: snapshot ? stateOf(snapshot) : undefined };
const lagMs = fixed ? 0 : delayMs;
const inSight = framed && !fixed && lagMs < SAFE_DELAY_MS;
const delayed = delayLine(lagMs, live, performance.now());
/** @type {ReturnType<typeof connect> | undefined} */
let socket;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {View} changes */
function change(changes) {
  live = { ...live, ...changes };
  delayed.add(live, performance.now());
  draw();
}

// A timer, and not an animation frame: streaming programs run pages that count as hidden.
function draw() {
  const now = performance.now();
  const { value, waitMs } = delayed.at(now);
  const wait = Math.min(waitMs, render(value ?? {}, { now: now - lagMs, fixed, inSight, startsInMs: value ? 0 : waitMs }));
  clearTimeout(timer);
  if (wait < Infinity) timer = setTimeout(draw, wait);
}

/**
 * Follows a room, or none. The game on show stays until the room has answered.
 * @param {string} id
 */
function follow(id) {
  socket?.close();
  socket = undefined;
  if (!id) return change({ state: undefined, shut: false });
  const own = connect({
    address: () => `${framed ? socketUrl("ws", "embed", id) : socketUrl("ws", id)}?with=commentary,recent`,
    onLink(link) {
      if (live.state?.room.id === id) change({ state: { ...live.state, link } });
    },
    onBarred() {
      own.close();
      change({ shut: true });
      setTimeout(() => socket === own && follow(id), RETRY_SHUT_MS);
    },
    onMessage(message, roundTripMs) {
      const known = live.state?.room.id === id ? live.state : message.type === "snapshot" && stateOf(message);
      if (!known) return;
      if (message.type !== "snapshot" && message.v > known.room.v + 1) return own.reconnect();
      change({ state: { ...apply(known, message, performance.now() - roundTripMs / 2), link: "online" }, shut: false });
    },
  });
  socket = own;
}

/** @param {string} where */
function step(where) {
  const { state } = live;
  if (!state || !(state.room.result || fixed)) return;
  const at = state.rewound ?? state.room.moves.length;
  change({ state: { ...state, ...rewind(state, { first: 0, previous: at - 1, next: at + 1 }[where] ?? Infinity) } });
}

const buttons = all("[data-step]");
for (const button of buttons) button.onclick = () => step(button.dataset.step ?? "");
listenToStepKeys(Object.fromEntries(buttons.map((button) => [button.dataset.step, () => button.click()])), "input, select, textarea");

for (const options of all("#channel-options")) options.ontoggle = () => fillElsewhere(byId("elsewhere"), channel?.follow);

if (channel) startChannel(channel, { view: () => live, follow, onNote: (note) => change({ note }) });
else if (!fixed) follow(watch);
draw();
