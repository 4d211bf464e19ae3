// The room's connection: it catches up from the version that the page holds, and then sends what is in the outbox.

import { socketUrl } from "../link.js";
import { messageOf, openOutbox } from "../outbox.js";
import { connect } from "../socket.js";

/** After this long, nobody expects a tap to take effect. A move waits for as long as its position does. */
const REQUEST_LIFE_MS = 60_000;

/** @typedef {import("../outbox.js").Entry} Entry */

/**
 * @param {object} page
 * @param {() => import("./state.js").State} page.state
 * @param {(message: any, madeAt: number) => void} page.onMessage
 * @param {(link: import("../socket.js").Link) => void} page.onLink
 * @param {() => void} page.onCaughtUp
 * @param {(entries: Entry[]) => void} page.onOutbox
 * @param {() => void} page.onDelay a request other than a move has to wait
 */
export function connectRoom({ state, onMessage, onLink, onCaughtUp, onOutbox, onDelay }) {
  const outbox = openOutbox(state().room.id);
  let caughtUp = false;
  /** The server has put something off, and the next pong is the time to send it again. */
  let putOff = false;

  const unanswered = () => outbox.entries().filter((entry) => !entry.failed);

  const socket = connect({
    address: () => `${socketUrl("ws", state().room.id)}?with=options,presence,commentary,recent${state().abridged ? "" : `&since=${state().room.v}`}`,
    onBarred: () => location.reload(), // The page that comes says why.
    route: ["rooms", state().room.id],
    onLink(link) {
      if (link === "offline" && caughtUp && unanswered().some(({ request }) => request.type !== "move")) onDelay();
      caughtUp = false;
      if (link !== "online") onLink(link);
    },
    onMessage(message, roundTripMs) {
      if (message.type !== "snapshot" && message.v > state().room.v + 1) return socket.reconnect();
      // A WebSocket that replaces polling may start with events that the polling has brought.
      if (message.type !== "snapshot" && message.v <= state().room.v) return;
      if (message.requestId && message.code === "unavailable" && message.for !== "move") {
        putOff = true;
        return onDelay();
      }
      // The refusal of a move from an earlier position is not about the one that is pending.
      const earlier = message.requestId && outbox.find(message.requestId)?.request.after !== state().pending?.after;
      onMessage(earlier && message.for === "move" ? { ...message, for: "earlierMove" } : message, performance.now() - roundTripMs / 2);
      if (message.type === "ack" || message.type === "error") settle(message);
      // A pong follows all that was missed, and the answer to all that was sent before its ping.
      if (message.type === "pong" && (!caughtUp || putOff)) sendAll();
    },
  });

  function sendAll() {
    if (!caughtUp) {
      caughtUp = true;
      onLink("online");
      onCaughtUp();
    }
    putOff = false;
    unanswered().forEach(transmit);
    onOutbox(outbox.entries());
  }

  /** @param {Entry} entry */
  function transmit(entry) {
    socket.send(messageOf(entry, entry.request.type === "move" ? Infinity : REQUEST_LIFE_MS));
    socket.expectAnswer();
  }

  /** @param {any} answer */
  function settle({ type, requestId, for: refused }) {
    const entry = outbox.find(requestId);
    if (type === "error" && entry?.request.type === "chat") outbox.fail(entry);
    else if (entry) outbox.remove(requestId);
    else if (type === "error" && !requestId && !refused) {
      // The server refuses a flood unread. The page takes its move back, and the rest goes again.
      putOff = true;
      for (const { request } of unanswered()) if (request.type === "move") outbox.remove(request.requestId);
    }
    onOutbox(outbox.entries());
  }

  return {
    entries: outbox.entries,
    /** Sends a request until it is answered. Its `after` keeps it from a later position. @param {object} request */
    send(request) {
      const entry = outbox.add({ after: state().room.v, ...request });
      if (caughtUp) transmit(entry);
      else if (state().link === "offline" && entry.request.type !== "move") onDelay();
      onOutbox(outbox.entries());
    },
    /** @param {string} requestId of a line that failed */
    discard(requestId) {
      outbox.remove(requestId);
      onOutbox(outbox.entries());
    },
    /** Sends what concerns only this connection, and so is not kept. */
    tell: socket.send,
  };
}
