import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, retryDelay } from "../js/socket.js";

/** Connects to a server that the test plays, on a clock that the test turns. */
function start(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sockets = [];
  const links = [];
  const page = new EventTarget();
  globalThis.document = page;
  globalThis.addEventListener = page.addEventListener.bind(page);
  globalThis.WebSocket = class {
    static OPEN = 1;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    accept() {
      this.readyState = 1;
      this.onopen();
      this.say("pong");
    }
    say(type) {
      this.onmessage({ data: JSON.stringify({ type }) });
    }
    send(data) {
      this.sent.push(JSON.parse(data).type);
    }
    close() {}
  };
  const socket = connect({ address: () => "", onMessage() {}, onLink: (link) => links.push(link) });
  sockets[0].accept();
  const pass = (ms) => {
    for (let passed = 0; passed < ms; passed += 10) t.mock.timers.tick(10);
  };
  return { socket, sockets, links, page, pass };
}

test("a socket that answers is kept", (t) => {
  const { sockets, links, pass } = start(t);
  for (let i = 0; i < 10; i++) {
    pass(8100);
    sockets[0].say("pong");
  }
  assert.deepEqual([links, sockets.length, sockets[0].sent.length], [["online"], 1, 11]);
});

test("silence is noticed within 15 s", (t) => {
  const { sockets, links, pass } = start(t);
  pass(15_000);
  assert.deepEqual([links, sockets.length], [["online", "offline"], 2]);
});

test("silence after a move is noticed within 4 s", (t) => {
  const { socket, links, pass } = start(t);
  socket.expectAnswer();
  pass(4000);
  assert.deepEqual(links, ["online", "offline"]);
});

test("a page that wakes with a dead socket has a new one in time to be current within 2 s", (t) => {
  const { sockets, page, pass } = start(t);
  page.dispatchEvent(new Event("visibilitychange"));
  pass(1200);
  assert.equal(sockets.length, 2);
});

test("what waited in a dead socket during a sleep does not pass for a sign of life", (t) => {
  const { sockets, page, pass } = start(t);
  page.dispatchEvent(new Event("visibilitychange"));
  sockets[0].say("presence");
  pass(1200);
  assert.equal(sockets.length, 2);
});

test("a room that is gone is not asked for again", (t) => {
  const { sockets, links, page, pass } = start(t);
  sockets[0].onclose({ code: 4404 });
  page.dispatchEvent(new Event("online"));
  pass(60_000);
  assert.deepEqual([links, sockets.length], [["online", "gone"], 1]);
});

test("retries spread out, back off, and never wait longer than 4 s", () => {
  assert.ok(retryDelay(3, 0) < retryDelay(3, 1) / 2);
  assert.ok(retryDelay(0, 1) < retryDelay(3, 0));
  assert.equal(retryDelay(5000, 1), 4000);
});
