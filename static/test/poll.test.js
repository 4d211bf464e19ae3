import assert from "node:assert/strict";
import { test } from "node:test";
import { Poll } from "../js/poll.js";

/** Plays the server: it lists the requests, each of which the test answers. */
function serve(t) {
  const requests = [];
  const { fetch } = globalThis;
  t.after(() => (globalThis.fetch = fetch));
  globalThis.document = { hidden: false };
  globalThis.fetch = (address, { body }) => new Promise((resolve) => {
    const answer = (fields) => {
      resolve({ ok: true, json: () => fields });
      return new Promise((settled) => setTimeout(settled));
    };
    requests.push({ address, body: JSON.parse(body), answer });
  });
  const open = async (address) => {
    const poll = new Poll(address);
    t.after(() => poll.close());
    await requests.at(-1).answer({ session: "s" });
    return poll;
  };
  return { requests, open };
}

test("polling goes to the socket's address, and counts what it has had", async (t) => {
  const { requests, open } = serve(t);
  const poll = await open("wss://host/siam/ws/room?since=3");
  const heard = [];
  poll.onmessage = ({ data }) => heard.push(data);
  poll.onclose = ({ code }) => heard.push(code);
  await requests[1].answer({ messages: [1, 2] });
  await requests[2].answer({ messages: [3], close: { code: 4404 } });
  assert.deepEqual([requests[2].address, requests[2].body.received], ["https://host/siam/ws/room/poll?since=3", 2]);
  assert.deepEqual(heard, ["1", "2", "3", 4404]);
});

test("messages leave in order, one request at a time", async (t) => {
  const { requests, open } = serve(t);
  const poll = await open("ws://host/ws/room");
  for (const data of ["1", "2", "3"]) poll.send(data);
  await requests[2].answer({});
  assert.deepEqual(requests.slice(2).map(({ body }) => [body.sent, body.messages]), [[0, [1]], [1, [2, 3]]]);
});

test("only a visible page's first two subjects wait, also after one reconnects", async (t) => {
  const { requests, open } = serve(t);
  const waits = [];
  const follow = async (name) => {
    const poll = await open(`ws://host/ws/${name}`);
    waits.push(requests.at(-1).body.wait);
    return poll;
  };
  const own = await follow("a");
  await follow("b");
  await follow("c");
  own.close();
  (await follow("a")).close();
  document.hidden = true;
  await follow("a");
  assert.deepEqual(waits, [true, true, false, true, false]);
});
