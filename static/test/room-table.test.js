import assert from "node:assert/strict";
import { test } from "node:test";
import { actionsOf } from "../js/room/actions.js";
import { headlineOf, seriesOf } from "../js/room/after/offers.js";
import { apply } from "../js/room/state.js";
import { statusOf } from "../js/room/status.js";
import { t } from "../js/text.js";
import { formatTime, timeLeft, untilTick } from "../js/ui/clock.js";
import { after, boAway, seated } from "./room-fixture.js";

const line = (state, now = 0) => t(...statusOf(state, now));
const offers = (state, name, now = 0) => Boolean(actionsOf(state, now)[name]);
const ended = (winner, reason) => ({ type: "ended", winner, reason, score: { e: 0, r: 0 } });
const watching = () => seated({ you: undefined, aids: true });

test("the status line says what is happening", () => {
  const pending = apply(seated(), { type: "chosen", move: "@b1N" }, 0);
  assert.equal(line(seated()), "Your move");
  assert.equal(line(after(seated(), "@b1N")), "Waiting for Bo");
  assert.equal(line(watching()), "Ada to move");
  assert.equal(line(seated({ you: "er" })), "Ada to move");
  assert.equal(line(pending, 100), "Your move");
  assert.equal(line(pending, 1000), "Sending your move…");
  assert.equal(line({ ...pending, link: "offline" }), "Your move is not confirmed. Reconnecting…");
  assert.equal(line(after(seated(), { type: "offered", kind: "draw", side: "r" })), "Bo offers a draw");
});

test("a result has its reason, and keeps its winner's name once they have stood up", () => {
  assert.equal(line(after(seated(), ended("e", "time"))), "You won on time");
  assert.equal(line(after(seated(), ended("r", "rock"), { type: "stood", side: "r" })), "Bo won: a rhino was nearest the rock");
  assert.equal(line(after(watching(), ended("e", "abandoned"))), "Ada won: the other player left");
  assert.equal(line(after(watching(), ended(undefined, "abandoned"))), "The game was called off");
  assert.equal(line(after(seated(), { ...ended("e", "abandoned"), byHost: true })), "You won. Decided by the host");
  assert.equal(line(after(seated(), { ...ended(undefined, "abandoned"), byHost: true })), "No winner. Decided by the host");
  assert.equal(line(after(watching(), ended(undefined, "length"))), "Draw: the game reached 1,000 moves");
});

test("a party's game that nobody won or drew shows no score", () => {
  const halves = (reason) => after(seated({ party: "party" }), { type: "ended", reason, score: { e: 0.5, r: 0.5 } }).room;
  assert.equal(seriesOf(halves("abandoned"))[0], "room.versus");
  assert.equal(seriesOf(halves("agreed"))[1].score, "½ – ½");
});

test("a party's game that is lost for want of a first move says so", () => {
  const game = seated({ party: "party" });
  assert.equal(line(after(game, ended("r", "abandoned"))), "Bo won: no first move in time");
  assert.equal(line(after(game, "@b1N", ended("e", "abandoned"))), "You won: no first move in time");
  assert.equal(line(after(game, "@b1N", "@b5S", ended("r", "abandoned"))), "Bo won: the other player left");
});

test("an absent opponent's game can be claimed after the wait, and their seat freed before the first move", () => {
  const begun = boAway(after(seated(), "@b1N"), 60_000);
  assert.deepEqual([offers(begun, "claim", 59_999), offers(begun, "claim", 60_000), offers(begun, "unseat-r", 60_000)], [false, true, false]);
  assert.equal(line(begun, 60_000), "Bo has left");
  assert.equal(offers(after(begun, { type: "paused" }), "claim", 60_000), true);
  assert.deepEqual([offers(boAway(seated(), 0), "claim"), offers(boAway(seated(), 0), "unseat-r")], [false, true]);
  assert.equal(offers(boAway(watching(), 0), "clear-r"), true);
});

test("the result is told by who played, through a change of seats or of sides", () => {
  const stood = after(seated({ you: "r" }), ended("e", "resign"), { type: "stood", side: "e" }, { type: "stood", side: "r" }, { type: "seated", side: "e", name: "Bo" });
  assert.equal(line(apply(stood, { type: "you", you: "e" }, 0)), "Ada won by resignation");
  const { seats, position } = seated().room;
  const swapped = { type: "newGame", game: 2, position, swapped: true, seats: { e: seats.r, r: seats.e } };
  assert.equal(line(after(seated(), ended("e", "resign"), swapped, ended("e", "time"))), "Bo won on time");
});

test("a game that was called off is no draw, and counts for no series", () => {
  const { room } = after(seated(), ended(undefined, "abandoned"));
  assert.deepEqual([t(...headlineOf(room)), t(...seriesOf(room))], ["Called off", "Ada vs Bo"]);
});

test("other terms can be accepted only while the very same are on the screen", () => {
  const offered = (state, proposed) => after(state, { type: "offered", kind: "rematch", side: "r", proposed });
  const asked = offered(after(seated(), ended("e", "resign")), { rules: { oneExit: true } });
  const shown = { ...asked, termsShown: '{"rules":{"oneExit":true}}' };
  assert.deepEqual([asked, shown, offered(shown, { rules: {} })].map((state) => offers(state, "rematch-accept")), [false, true, false]);
});

test("a takeback needs a move of one's own", () => {
  assert.equal(offers(seated(), "takeback"), false);
  assert.equal(offers(after(seated({ you: "r" }), "@b1N"), "takeback"), false);
  assert.equal(offers(after(seated(), "@b1N"), "takeback"), true);
});

test("a seat is offered to a visitor, and to nobody else", () => {
  const seats = { e: { name: "Ada" }, r: null };
  assert.equal(offers(seated({ seats, you: undefined }), "sit-r"), true);
  assert.equal(offers(seated({ seats }), "sit-r"), false);
  assert.equal(offers({ ...seated({ seats, you: undefined }), watchOnly: true }, "sit-r"), false);
});

test("a party's room leads back to the party, and to no rematch", () => {
  const over = after(seated({ party: "p" }), ended("e", "resign"));
  assert.deepEqual(["party", "rematch", "stand", "carry"].map((name) => offers(over, name)), [true, false, false, false]);
});

test("only the running clock runs, and never below zero", () => {
  const clock = { e: 5000, r: 7000, running: "e" };
  assert.deepEqual([timeLeft(clock, "e", 1200), timeLeft(clock, "r", 1200), timeLeft(clock, "e", 9000)], [3800, 7000, 0]);
  const waiting = { ...clock, startsInMs: 2000 };
  assert.deepEqual([timeLeft(waiting, "e", 1200), timeLeft(waiting, "e", 3000)], [5000, 4000]);
});

test("times round down, and show tenths when they are low", () => {
  assert.deepEqual([0, 9399, 10_000, 299_999, 3_900_000].map((ms) => formatTime(ms)), ["0:00.0", "0:09.3", "0:10", "4:59", "1:05:00"]);
});

test("a clock is drawn again exactly when its digits change", () => {
  for (const ms of [61_234, 10_000, 9950, 250]) {
    assert.equal(formatTime(ms - untilTick(ms) + 1), formatTime(ms));
    assert.notEqual(formatTime(ms - untilTick(ms)), formatTime(ms));
  }
});
