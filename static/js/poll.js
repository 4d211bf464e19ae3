// A live connection over plain HTTP, with as much of a WebSocket's interface as socket.js uses.

/** A browser has six connections to a host for all its tabs, so only a few polls of a visible page may wait on one. */
const MOST_WAITING = 2;
/** This many of the largest messages fit in one request. */
const BATCH = 15;
const DROPPED = 1006;

/** @type {Map<string, Poll | undefined>} By path, in the order in which the page first asked, so that its own subject comes first. */
const polls = new Map();

export class Poll {
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {((event: {code: number}) => void) | null} */
  onclose = null;

  #address;
  #path;
  #session = "";
  #stop = new AbortController();
  /** @type {unknown[]} What the server has yet to take. */
  #unsent = [];
  #sent = 0;
  /** The server's reply to a message is fetched without a pause. */
  #replyDue = false;
  #endPause = () => {};

  /** @param {string} socketAddress the address of the WebSocket that this stands in for */
  constructor(socketAddress) {
    this.#address = socketAddress.replace(/^ws/, "http").replace(/\?|$/, "/poll$&");
    this.#path = this.#address.split("?")[0];
    polls.set(this.#path, this);
    addEventListener("pagehide", () => this.close(), { signal: this.#stop.signal });
    this.#listen().catch(() => this.#end(DROPPED));
  }

  /** @param {string} data */
  send(data) {
    if (this.#unsent.push(JSON.parse(data)) === 1) this.#speak().catch(() => this.#end(DROPPED));
  }

  close() {
    if (this.#session && !this.#stop.signal.aborted) this.#post({ close: true }, { keepalive: true }).catch(() => {});
    this.#end(DROPPED);
  }

  /** @param {number} code */
  #end(code) {
    if (this.#stop.signal.aborted) return;
    this.#stop.abort();
    if (polls.get(this.#path) === this) polls.set(this.#path, undefined);
    this.onclose?.({ code });
  }

  /**
   * @param {object} fields
   * @param {RequestInit} [options]
   * @returns {Promise<{session?: string, messages?: unknown[], pauseMs?: number, close?: {code: number}}>}
   */
  async #post(fields, options = { signal: this.#stop.signal }) {
    const body = JSON.stringify({ session: this.#session, ...fields });
    const response = await fetch(this.#address, { method: "POST", headers: { "Content-Type": "application/json" }, body, ...options });
    if (!response.ok) throw new Error(response.statusText);
    return response.json();
  }

  async #listen() {
    let answer = await this.#post({});
    this.#session = answer.session ?? "";
    if (!answer.close) this.onopen?.();
    for (let received = 0; ; answer = await this.#poll(received)) {
      for (const message of answer.messages ?? []) {
        received++;
        this.onmessage?.({ data: JSON.stringify(message) });
      }
      if (answer.close) return this.#end(answer.close.code);
      if (answer.pauseMs && !this.#replyDue) await this.#pause(answer.pauseMs);
    }
  }

  /** @param {number} received */
  #poll(received) {
    const wait = !document.hidden && [...polls.values()].filter(Boolean).slice(0, MOST_WAITING).includes(this);
    this.#replyDue = false;
    return this.#post({ received, wait });
  }

  /** @param {number} ms */
  #pause(ms) {
    return new Promise((resume) => {
      this.#endPause = () => resume(undefined);
      setTimeout(resume, ms);
    });
  }

  /** Posts one batch at a time, which keeps the messages in order. */
  async #speak() {
    while (this.#unsent.length) {
      const messages = this.#unsent.slice(0, BATCH);
      await this.#post({ sent: this.#sent, messages });
      this.#sent += this.#unsent.splice(0, messages.length).length;
      this.#replyDue = true;
      this.#endPause();
    }
  }
}
