// Opens a live connection: a WebSocket or, until one works, polling over plain HTTP.

import { recall, remember } from "./dom.js";

const SOCKET_WAIT_MS = 3000;
const FIRST_UPGRADE_MS = 2000;
const LONGEST_UPGRADE_MS = 30_000;
export const GONE = 4404;
const PING = '{"type":"ping"}';

/** @typedef {WebSocket | import("./poll.js").Poll} Transport */

let failedLoads = 0;

/** @param {Transport | undefined} transport */
export function hangUp(transport) {
  if (!transport) return;
  transport.onopen = transport.onmessage = transport.onclose = null;
  transport.close();
}

/**
 * Makes one attempt. A transport works once a message has come by it, since some proxies let a socket open and then pass nothing.
 * @param {object} caller
 * @param {() => string} caller.address
 * @param {(transport: Transport, first: {data: string}, pingedAt: number) => void} caller.onWorking
 *   takes a transport over, and is called again if a WebSocket comes to replace the polling
 * @param {(code: number) => void} caller.onFailure
 * @returns {() => void} ends the attempt, apart from what was taken over
 */
export function dial({ address, onWorking, onFailure }) {
  /** @type {WebSocket | undefined} */
  let socket;
  /** @type {Transport | undefined} */
  let poll;
  let pollingBegun = false;
  let ended = false;
  // Where the last page had to poll, this one does not wait to find out.
  let timer = setTimeout(tryPolling, recall("polling") ? 0 : SOCKET_WAIT_MS);

  /**
   * @param {Transport} transport
   * @param {() => void} onChosen
   * @param {(code: number, opened: boolean) => void} onClosed
   */
  function test(transport, onChosen, onClosed) {
    let pingedAt = -1;
    transport.onopen = () => {
      pingedAt = performance.now();
      transport.send(PING);
    };
    transport.onmessage = (/** @type {{data: string}} */ first) => {
      onChosen();
      onWorking(transport, first, pingedAt);
    };
    transport.onclose = (/** @type {{code: number}} */ { code }) => (code === GONE ? onFailure(code) : onClosed(code, pingedAt >= 0));
  }

  function trySocket() {
    hangUp(socket);
    const chosen = () => {
      socket = undefined;
      end();
      if (recall("polling")) remember("polling", "");
    };
    test((socket = new WebSocket(address())), chosen, (code, opened) => (opened && !pollingBegun ? onFailure(code) : tryPolling()));
  }

  async function tryPolling() {
    if (pollingBegun) return;
    pollingBegun = true;
    // A browser remembers a module that failed to load, so each try has an address of its own.
    const module = await import(`./poll.js${failedLoads ? `?${failedLoads}` : ""}`).catch(() => void failedLoads++);
    if (ended) return;
    if (!module) return pollingFailed(0);
    const chosen = () => {
      poll = undefined;
      remember("polling", "1");
      upgradeAfter(FIRST_UPGRADE_MS);
    };
    test((poll = new module.Poll(address())), chosen, pollingFailed);
  }

  /** The next attempt gives the WebSocket its whole wait. @param {number} code */
  function pollingFailed(code) {
    remember("polling", "");
    onFailure(code);
  }

  /** @param {number} ms */
  function upgradeAfter(ms) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      trySocket();
      upgradeAfter(Math.min(2 * ms, LONGEST_UPGRADE_MS));
    }, ms);
  }

  function end() {
    ended = true;
    clearTimeout(timer);
    hangUp(socket);
    hangUp(poll);
  }

  trySocket();
  return end;
}
