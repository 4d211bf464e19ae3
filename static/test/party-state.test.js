import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { patched } from "../js/party/patch.js";
import { apply, serverTime } from "../js/party/state.js";
import { frozen } from "./frozen.js";

const whole = { type: "party", now: 5000, you: { member: 1 }, members: [{ id: 1, name: "Ada" }], games: [{ id: 7 }], results: [], tournament: { number: 1 } };
const after = (...messages) => messages.reduce((state, message, i) => apply(frozen(state), message, 10 * (i + 1)), apply(undefined, whole, 0));
const boards = (...games) => ({ type: "boards", boards: games.map((game) => ({ game })) });

test("a party message replaces the fields that it holds, and keeps the others", () => {
  const state = after({ type: "party", now: 6000, games: [], tournament: null });
  assert.deepEqual([state.games, state.tournament, state.members], [[], null, whole.members]);
});

test("a changes message patches the fields that it holds, and takes away the board of a game that has gone", () => {
  const state = after(boards(7), { type: "changes", now: 6000, games: { from: [""] }, members: { edit: { here: ["a", true] } } });
  assert.deepEqual([state.now, state.games, state.boards, state.members], [6000, [], {}, [{ id: 1, name: "Ada", here: true }]]);
});

test("each patch that the server wrote leads where it should", () => {
  const lines = readFileSync(new URL("patches.jsonl", import.meta.url), "utf8").trim().split("\n");
  assert.ok(lines.length > 50);
  for (const [before, patch, wanted] of lines.map((line) => JSON.parse(line))) assert.deepEqual(patched(frozen(before), patch), wanted);
});

test("the server's clock runs on from its last message", () => {
  assert.equal(serverTime(after(), 250), 5250);
  assert.equal(serverTime(after({ type: "party", now: 9000 }, boards(7)), 110), 9100);
});

test("an unknown message leaves the very same state, so nothing is drawn", () => {
  const state = after();
  assert.equal(apply(state, { type: "pong" }, 10), state);
});

test("each board is replaced alone, and knows when it came", () => {
  assert.deepEqual(after(boards(7, 8), boards(8)).boards, { 7: { game: 7, at: 10 }, 8: { game: 8, at: 20 } });
});

test("a board may come before its game, and lasts as long as the game is listed", () => {
  const ended = { type: "party", games: [], results: [{ id: 7 }] };
  assert.deepEqual(Object.keys(after(boards(7, 8), ended).boards), ["7", "8"]);
  assert.deepEqual(Object.keys(after(boards(7, 8), ended, { type: "party", results: [] }).boards), ["8"]);
});
