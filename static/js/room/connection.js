// The room's socket: it catches up from the version that the page holds, and sends an unconfirmed move again.

import { socketUrl } from "../link.js";
import { connect } from "../socket.js";

/**
 * @param {object} page
 * @param {() => import("./state.js").State} page.state
 * @param {(message: any, madeAt: number) => void} page.onMessage
 * @param {(link: import("../socket.js").Link) => void} page.onLink
 * @param {() => void} page.onCaughtUp
 */
export function connectRoom({ state, onMessage, onLink, onCaughtUp }) {
  let caughtUp = false;
  /** @type {object[]} What was asked for between the page's first paint and its first connection. */
  const early = [];

  const socket = connect({
    address: () => `${socketUrl("ws", state().room.id)}?with=options,presence${state().abridged ? "" : `&since=${state().room.v}`}`,
    route: ["rooms", state().room.id],
    onLink(link) {
      caughtUp = false;
      for (const request of early.splice(0)) socket.send(request);
      if (link !== "online") onLink(link);
    },
    onMessage(message, roundTripMs) {
      if (message.type !== "snapshot" && message.v > state().room.v + 1) return socket.reconnect();
      onMessage(message, performance.now() - roundTripMs / 2);
      // The first pong follows all that was missed, so by now a move that got through is no longer pending.
      if (message.type === "pong" && !caughtUp) {
        caughtUp = true;
        onLink("online");
        sendPending();
        onCaughtUp();
      }
    },
  });

  /** With its ply and `after`, the server plays a move once at most, however often it comes. */
  function sendPending() {
    const { pending } = state();
    if (!pending || !caughtUp) return;
    socket.send({ type: "move", ply: pending.ply, move: pending.move, after: pending.after });
    socket.expectAnswer();
  }

  /** @param {object} request */
  const send = (request) => socket.send(request) || (state().link === "connecting" && early.push(request) > 0);

  return { send, sendPending };
}
