import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, myTurn } from "../js/room/state.js";
import { after, seated, START } from "./room-fixture.js";

const choose = (state, move) => apply(state, { type: "chosen", move }, 0);
const score = { e: 1, r: 0 };

function frozen(value) {
  for (const inner of Object.values(value)) if (inner && typeof inner === "object") frozen(inner);
  return Object.freeze(value);
}

test("no message changes the state that it is applied to", () => {
  const events = [
    "@b1N",
    { type: "offered", kind: "takeback", side: "e" },
    { type: "takenBack", plies: 1, position: START, clock: { e: 1, r: 2 } },
    { type: "paused" },
    { type: "chat", id: 7, text: "hi" },
    { type: "renamed", side: "r", name: "Bea" },
    { type: "ended", winner: "e", reason: "resign", score },
    { type: "stood", side: "r" },
    { type: "seated", side: "r", name: "Cy" },
  ];
  const { room } = events.reduce((state, event) => after(frozen(state), event), seated());
  assert.deepEqual(room.seats, { e: { name: "Ada", score: 0 }, r: { name: "Cy", bot: undefined } });
  assert.deepEqual(room.games, [{ game: 1, players: { e: "Ada", r: "Bea" }, winner: "e", reason: "resign" }]);
  assert.deepEqual([room.moves, room.offer, room.paused], [[], undefined, false]);
});

test("an event counts once, and only in its turn", () => {
  const moved = { type: "moved", v: 3, move: "@b1N" };
  const once = apply(seated(), moved, 0);
  assert.equal(once.room.position, "...../...../.ooo./...../.N... r - 1");
  assert.deepEqual(apply(once, moved, 0).room, once.room);
  assert.deepEqual(apply(once, { ...moved, v: 5 }, 0).room, once.room);
});

test("an unknown event only moves the version on", () => {
  assert.deepEqual(after(seated(), { type: "fireworks" }).room, { ...seated().room, v: 3 });
});

test("a chosen move is pending, with what makes it safe to send again", () => {
  const state = choose(after(seated(), "@b1N", "@e5S"), "b1b2N");
  assert.deepEqual(state.pending, { ply: 2, move: "b1b2N", after: 4, at: 0 });
  assert.ok(after(state, { type: "chat", id: 5 }).pending);
});

test("whatever changes the position settles a pending move", () => {
  const state = choose(after(seated(), "@b1N", "@e5S"), "b1b2N");
  for (const event of [
    "b1b2N",
    { type: "takenBack", plies: 2, position: START },
    { type: "ended", reason: "time", winner: "r", score },
    { type: "newGame", game: 2, position: START, seats: state.room.seats },
  ]) {
    assert.equal(after(state, event).pending, undefined);
  }
});

test("a snapshot keeps a pending move only in the same position of the same game", () => {
  const state = choose(seated(), "@b1N");
  const snapshot = { ...state.room, type: "snapshot", v: 900 };
  assert.equal(apply(state, snapshot, 0).pending.after, 2);
  assert.equal(apply(state, { ...snapshot, game: 2 }, 0).pending, undefined);
});

test("only a refusal of the move takes it back", () => {
  const state = choose(seated(), "@b1N");
  assert.ok(apply(state, { type: "error", for: "chat", message: "too long" }, 0).pending);
  assert.equal(apply(state, { type: "error", code: "rate_limited", message: "too fast" }, 0).pending, undefined);
  const refused = apply(state, { type: "error", for: "move", message: "the disk is full" }, 0);
  assert.deepEqual([refused.pending, refused.refusal], [undefined, "the disk is full"]);
});

test("options last until the position or the state of play changes", () => {
  const state = apply(seated(), { type: "options", ply: 0, dests: {} }, 0);
  assert.ok(after(state, { type: "chat", id: 3 }).options);
  assert.equal(after(state, "@b1N").options, undefined);
  assert.equal(after(state, { type: "paused" }).options, undefined);
  assert.equal(myTurn(after(state, { type: "paused" }).room), false);
});

test("a rewound board stays put as the game goes on, until its past is undone or forbidden", () => {
  const state = { ...after(seated({ you: undefined, aids: true }), "@b1N", "@e5S"), rewound: 1 };
  assert.equal(after(state, "b1b2N").rewound, 1);
  assert.equal(after(state, { type: "takenBack", plies: 2, position: START }).rewound, undefined);
  assert.equal(apply(state, { type: "you", you: "e" }, 0).rewound, undefined);
});
