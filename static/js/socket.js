// A live connection of JSON messages that stays up: it notices silence, and comes back by itself.

import { api } from "./api.js";
import { dial, GONE, hangUp } from "./dial.js";

// Quiet and then no answer add up to 14 s at most. The spread keeps a crowd from pinging in step after each move.
const QUIET_MS = 5000;
const QUIET_SPREAD_MS = 3000;
const ANSWER_MS = 6000;
// An attempt has time for a WebSocket, and then for polling.
const OPEN_MS = 8000;
// A page that wakes may hold a socket that died while it slept, and must find out quickly.
const WAKE_ANSWER_MS = 800;
// After a request that matters, such as a move, silence is looked into sooner.
const URGENT_ANSWER_MS = 2500;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
// The token has been revoked, which the page says when it loads.
const CUT_OFF = 4401;
// The room's maker keeps this guest out.
const BARRED = 4403;
const FAILURES_PER_CHECK = 4;

/** @typedef {"online" | "offline" | "gone"} Link "gone" is final: what the socket led to no longer exists. */

/**
 * How long to wait before an attempt. The jitter spreads out a crowd that lost the server together.
 * @param {number} failures
 * @param {number} chance from 0 to 1
 */
export function retryDelay(failures, chance) {
  return Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (0.25 + 0.75 * chance);
}

/**
 * Connects. The server must answer {"type":"ping"} with {"type":"pong"}.
 * @param {object} page
 * @param {() => string} page.address asked afresh for each attempt
 * @param {(message: any, roundTripMs: number) => void} page.onMessage gets the shortest round trip seen on this socket
 * @param {(link: Link) => void} page.onLink hears "online" for each new transport, which starts again from its address
 * @param {() => void} [page.onBarred] without it, being kept out counts as "gone"
 * @param {string[]} [page.route] an API route that is not found once the socket's subject is gone
 */
export function connect({ address, onMessage, onLink, onBarred, route }) {
  /** @type {import("./dial.js").Transport | undefined} */
  let socket;
  let stopDialling = () => {};
  /** @type {ReturnType<typeof setTimeout> | undefined} The one thing awaited: a ping, an answer or a retry. */
  let timer;
  let failures = 0;
  let pingedAt = 0;
  let roundTrip = 0;
  let ended = false;
  /** After a sleep only a pong will do: other messages may have come before the socket died. */
  let doubted = false;

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function release() {
    clearTimeout(timer);
    stopDialling();
    hangUp(socket);
    socket = undefined;
  }

  function open() {
    release();
    after(OPEN_MS, retry);
    stopDialling = dial({ address, onWorking: adopt, onFailure: closed });
  }

  /**
   * The transport before it is closed only now, so the server never misses the guest.
   * @param {import("./dial.js").Transport} transport
   * @param {{data: string}} first
   * @param {number} at when it was pinged
   */
  function adopt(transport, first, at) {
    hangUp(socket);
    [socket, pingedAt, roundTrip, doubted] = [transport, at, 0, false];
    socket.onmessage = receive;
    socket.onclose = (/** @type {{code: number}} */ { code }) => closed(code);
    onLink("online");
    receive(first);
  }

  /** @param {{data: string}} event */
  function receive({ data }) {
    const message = JSON.parse(data);
    if (message.type === "pong") {
      failures = 0;
      doubted = false;
      roundTrip = Math.min(roundTrip || Infinity, performance.now() - pingedAt);
    }
    if (!doubted) after(QUIET_MS + QUIET_SPREAD_MS * Math.random(), () => ping(ANSWER_MS));
    onMessage(message, roundTrip);
  }

  /** @param {number} code */
  function closed(code) {
    if (code === BARRED && onBarred) onBarred();
    else if (code === GONE || code === BARRED) giveUp();
    else if (code === CUT_OFF) location.reload();
    else retry();
  }

  function giveUp() {
    close();
    onLink("gone");
  }

  function retry() {
    release();
    after(retryDelay(failures++, Math.random()), open);
    onLink("offline");
    // A script is never told why a socket was refused, so now and then it asks over HTTP.
    if (route && failures % FAILURES_PER_CHECK === 0) {
      api(route).catch(({ code }) => (code === "not_found" ? giveUp() : code === "bad_token" && location.reload()));
    }
  }

  /** @param {number} patience */
  function ping(patience) {
    pingedAt = performance.now();
    send({ type: "ping" });
    after(patience, retry);
  }

  /**
   * Sends a message, and tells whether there was an open socket to take it.
   * @param {object} message
   */
  function send(message) {
    // A page that wakes may not yet have been told that its WebSocket closed.
    if (!socket || ("readyState" in socket && socket.readyState > WebSocket.OPEN)) return false;
    socket.send(JSON.stringify(message));
    return true;
  }

  function wake() {
    if (ended || document.hidden) return;
    failures = 0;
    doubted = true;
    if (socket) ping(WAKE_ANSWER_MS);
    else open();
  }

  function close() {
    ended = true;
    release();
  }

  document.addEventListener("visibilitychange", wake);
  document.addEventListener("resume", wake);
  addEventListener("online", wake);
  // The device may be wrong about this: a LAN with no internet can count as offline.
  addEventListener("offline", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  open();
  return { send, close, reconnect: open, expectAnswer: () => after(URGENT_ANSWER_MS / 2, () => ping(URGENT_ANSWER_MS)) };
}
