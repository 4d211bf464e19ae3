import assert from "node:assert/strict";
import { test } from "node:test";
import { messageOf, openOutbox } from "../js/outbox.js";
import { withOutbox } from "../js/room/state.js";
import { after, seated } from "./room-fixture.js";

/** Gives the browser a storage that holds some items. */
function store(items = {}) {
  const methods = {
    getItem: (key) => storage[key] ?? null,
    setItem: (key, value) => (storage[key] = value),
    removeItem: (key) => delete storage[key],
  };
  const storage = Object.assign(Object.create(methods), items);
  return (globalThis.localStorage = storage);
}

const typesIn = (outbox) => outbox.entries().map(({ request }) => request.type);

test("a later page finds its own room's requests, in order", () => {
  store();
  const first = openOutbox("a");
  for (const type of ["chat", "offer", "move"]) first.add({ type });
  assert.deepEqual([typesIn(openOutbox("a")), typesIn(openOutbox("b"))], [["chat", "offer", "move"], []]);
});

test("what one tab has had answered, another does not send", () => {
  store();
  const first = openOutbox("a");
  const { request } = first.add({ type: "chat" });
  const second = openOutbox("a");
  first.add({ type: "move" });
  second.remove(request.requestId);
  assert.deepEqual([typesIn(first), typesIn(second)], [["move"], []]);
});

test("with a full storage, requests last as long as the page", () => {
  Object.getPrototypeOf(store()).setItem = () => {
    throw new Error("full");
  };
  const outbox = openOutbox("a");
  const { request } = outbox.add({ type: "chat" });
  assert.deepEqual(typesIn(outbox), ["chat"]);
  outbox.remove(request.requestId);
  assert.deepEqual(typesIn(outbox), []);
});

test("damaged and forgotten entries are dropped, and nothing else", () => {
  const storage = store({ "siam.name": "Ada", "siam.outbox.a.1": "{", "siam.outbox.b.2": '{"request":{"requestId":"2"},"at":1}' });
  assert.deepEqual([typesIn(openOutbox("a")), Object.keys(storage)], [[], ["siam.name"]]);
});

test("an old request only asks whether it arrived", () => {
  const aged = (ms) => messageOf({ request: {}, at: Date.now() - ms }, 60_000).checkOnly;
  assert.deepEqual([aged(0), aged(61_000), aged(-3600_000)], [undefined, true, true]);
});

test("a move in the outbox is pending only in the position that it was chosen in", () => {
  const state = seated();
  const outbox = [{ request: { type: "move", ply: 0, move: "@b1N", after: state.room.v } }];
  const restored = withOutbox(state, outbox, 0);
  assert.equal(restored.pending.move, "@b1N");
  assert.equal(withOutbox(restored, [], 0).pending, undefined);
  assert.equal(withOutbox(after(state, "@a1N"), outbox, 0).pending, undefined);
});
