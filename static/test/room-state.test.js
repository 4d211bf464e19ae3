import assert from "node:assert/strict";
import { test } from "node:test";
import { apply, gameOf, myTurn, rewind, sceneOf } from "../js/room/state.js";
import { at, play } from "../js/ui/cursor.js";
import { frozen } from "./frozen.js";
import { after, seated, START } from "./room-fixture.js";

const choose = (state, move) => apply(state, { type: "chosen", move }, 0);
const score = { e: 1, r: 0 };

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
  assert.deepEqual(room.games, [{ game: 1, players: { e: "Ada", r: "Bea" }, you: "e", winner: "e", reason: "resign" }]);
  assert.deepEqual([room.moves, room.offer, room.paused], [[], undefined, false]);
});

test("an event counts once, and only in its turn", () => {
  const moved = { type: "moved", v: 3, move: "@b1N", cells: { b1: "N" }, turn: "r" };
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

test("a snapshot of the same position keeps the options, on which a half-made move rests", () => {
  const state = apply(seated(), { type: "options", ply: 0, dests: {} }, 0);
  const snapshot = { ...state.room, type: "snapshot", v: 900 };
  assert.equal(apply(state, snapshot, 0).options.ply, 0);
  assert.equal(apply(state, { ...snapshot, game: 2 }, 0).options, undefined);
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

test("a diff's cells decide the position, whatever its move says", () => {
  const { room } = after(seated(), { type: "moved", move: "@b1N", cells: { c3: ".", e5: "w" }, turn: "e" });
  assert.equal(room.position, "....w/...../.o.o./...../..... e - 1");
});

test("a withdrawal is remembered where each side has only one", () => {
  const withdrawn = (rules) => after(seated({ rules }), "@b1N", "@e5S", { type: "moved", move: "b1@", cells: { b1: "." }, turn: "r" }).room.position;
  assert.equal(withdrawn({ oneExit: true }), "....s/...../.ooo./...../..... r e 3");
  assert.equal(withdrawn({}), "....s/...../.ooo./...../..... r - 3");
});

test("rewinding stops at the start, and is live again at the end", () => {
  const state = after(seated({ aids: true }), "@b1N", "@e5S");
  const shown = (count) => sceneOf({ ...state, ...rewind(state, count) });
  assert.deepEqual([-1, 1, 2].map((count) => rewind(state, count).rewound), [0, 1, undefined]);
  assert.deepEqual([shown(-1).position, shown(1).last, shown(Infinity).position], [START, "@b1N", state.room.position]);
});

test("a what-if outlasts the game's moves and takebacks, but not a new game", () => {
  const live = after(seated({ aids: true }), "@b1N");
  const game = gameOf(live.room);
  const tried = { move: "@a5S", position: "s..../...../.ooo./...../.N... e - 2" };
  const state = { ...live, whatIf: { game, cursor: play(game, at(game, 1), tried) } };
  assert.equal(sceneOf(after(state, "@e5S", { type: "takenBack", plies: 2, position: START })).position, tried.position);
  assert.equal(sceneOf(after(state, { type: "newGame", game: 2, position: START, seats: live.room.seats })).position, START);
});
