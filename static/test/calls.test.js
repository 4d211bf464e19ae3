import assert from "node:assert/strict";
import { test } from "node:test";

import { callOfParty, callOfRoom } from "../js/calls/state.js";
import { apply } from "../js/room/state.js";
import { after, seated } from "./room-fixture.js";

const gist = (state, sawPlay = true) => {
  const call = callOfRoom(state, sawPlay);
  return call ? `${call.text} ${call.until ?? "-"}` : "";
};

test("a call at one's turn carries the deadline that runs", () => {
  assert.equal(gist(seated()), "calls.turn -");
  assert.equal(gist(seated({ clock: { e: 60_000, r: 60_000, firstMoveMs: 45_000 } })), "calls.turn 45000");
  assert.equal(gist(seated({ clock: { e: 30_000, r: 60_000, running: "e" } })), "calls.turn 30000");
  assert.equal(gist(seated({ clock: { e: 86_400_000, r: 86_400_000, running: "e" } })), "calls.turn -");
  assert.equal(gist(seated({ you: "r" })), "calls.begun -");
  assert.equal(gist(after(seated(), "@b1N")), "");
});

test("a long turn calls afresh in its last hour", () => {
  const keyAt = (left) => callOfRoom(seated({ clock: { e: left, r: 86_400_000, running: "e" } }), true).key;
  assert.equal(keyAt(86_400_000), keyAt(7_200_000));
  assert.equal(keyAt(3_000_000), keyAt(60_000));
  assert.ok(keyAt(7_200_000) !== keyAt(3_000_000));
});

test("a game of days calls only when one's time is short", () => {
  const days = { initialMs: 86_400_000, incrementMs: 0, daysPerMove: 1 };
  const slow = (left, you) => gist(seated({ you, control: { e: days, r: days }, clock: { e: left, r: 86_400_000, running: "e" } }));
  assert.equal(slow(7_200_000, "e"), "");
  assert.equal(slow(60_000, "e"), "calls.turn 60000");
  assert.equal(slow(60_000, "r"), "");
});

test("a seat that is about to be free is called for only if someone could take it", () => {
  const over = after(seated(), { type: "ended", winner: "e", reason: "resign", score: { e: 1, r: 0 } });
  const away = { here: false, waitMs: 60_000 };
  const watched = (watching) => apply(over, { type: "presence", seats: { e: away, r: away }, watching, names: [] }, 1000);
  assert.equal(gist(watched(1)), "calls.seat 61000");
  assert.equal(gist(watched(0)), "calls.over -");
  assert.equal(gist(watched(0), false), "");
});

test("the players of a game that a hard stop will call off see it coming", () => {
  const callIn = (tournament) => callOfParty({
    now: 1000, at: 0, party: { id: "party" }, you: { member: 1 }, members: [{ id: 1, name: "Ada" }, { id: 2, name: "Bo" }], results: [],
    games: [{ id: 1, stage: "playing", tournament: 1, room: "room", players: { e: 1, r: 2 } }],
    tournament: { format: "arena", state: "running", ends: 601_000, ...tournament },
  }, "room");
  const { text, from, until } = callIn({ hardStop: true });
  assert.deepEqual([text, from, until], ["calls.hardStop", 480_000, 600_000]);
  assert.equal(callIn({}), undefined);
  assert.equal(callIn({ hardStop: true, state: "held" }), undefined);
});
