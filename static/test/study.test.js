import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { START, applyMove } from "../js/board/position.js";
import { EMPTY, drawable, tap, withTurn } from "../js/editor/edit.js";
import { describeOpinion } from "../js/replay/evaluation.js";
import { numbered } from "../js/replay/game.js";
import { addTexts } from "../js/text.js";
import { at, play, sceneAt, step } from "../js/ui/cursor.js";

addTexts(JSON.parse(readFileSync(new URL("../../views/text/en/replay.json", import.meta.url), "utf8")));

const moves = ["@b1N", "@e5S", "b1b2N"];
const positions = moves.reduce((so, move) => [...so, applyMove(so.at(-1), move)], [START]);
const game = { positions, moves, rules: {}, first: 0, fell: false, comments: null };
const tried = (cursor, move) => play(game, cursor, { move, position: applyMove(sceneAt(game, cursor).position, move) });

test("stepping stops at both ends of the game", () => {
  assert.equal(step(game, at(game, 0), -1).ply, 0);
  assert.equal(step(game, at(game, 2), 1).ply, 3);
  assert.equal(step(game, at(game, 3), 1).ply, 3);
});

test("the game's own move is no what-if", () => {
  assert.deepEqual(tried(at(game, 1), "@e5S"), at(game, 2));
});

test("a line can be walked back, walked again, and replaced from any point", () => {
  const two = tried(tried(at(game, 1), "@a5S"), "b1b2N");
  assert.equal(sceneAt(game, two).position, "s..../...../.ooo./.N.../..... r - 3");
  const one = step(game, two, -1);
  assert.equal(sceneAt(game, one).last, "@a5S");
  assert.deepEqual(step(game, step(game, one, 1), 1), two);
  assert.deepEqual(tried(one, "b1@").line.map(({ move }) => move), ["@a5S", "b1@"]);
  assert.deepEqual(step(game, one, -1), at(game, 1));
});

test("play goes on from a resignation, but not from a fallen rock", () => {
  assert.equal(sceneAt(game, at(game, 3)).over, false);
  assert.equal(sceneAt({ ...game, fell: true }, at(game, 3)).over, true);
  assert.equal(sceneAt({ ...game, fell: true }, at(game, 2)).over, false);
});

test("moves are numbered as in a record, whoever starts", () => {
  assert.deepEqual([1, 2, 3].map((ply) => numbered(game, ply)), ["1. @b1N", "1… @e5S", "2. b1b2N"]);
  assert.equal(numbered({ ...game, first: 7 }, 1, "a1x"), "4… a1x");
});

test("an opinion is put in words", () => {
  assert.equal(describeOpinion({ chance: 0.55 }), "The game is even");
  assert.equal(describeOpinion({ chance: 0.3 }), "The rhinos stand better");
  assert.equal(describeOpinion({ chance: 0.9 }), "The elephants are winning");
  assert.equal(describeOpinion({ chance: 0, win: { side: "r", in: 3 } }), "The rhinos can win in 3 moves");
});

test("a tap in the editor places, turns, replaces or removes", () => {
  const rank3 = (taps) => taps.reduce((text, [cell, tool]) => tap(text, cell, tool), START).split("/")[2];
  assert.equal(rank3([["a3", "e"], ["e3", "r"]]), "Eooow");
  assert.equal(rank3([["a3", "e"], ["a3", "e"]]), "Sooo.");
  assert.equal(rank3([["e3", "r"], ["e3", "r"]]), ".ooon");
  assert.equal(rank3([["b3", "r"], ["c3", "o"], ["d3", "x"], ["e3", "o"]]), ".n..o");
  assert.equal(withTurn("N..../...../.ooo./...../..... e e 6", "r"), "N..../...../.ooo./...../..... r e 6");
});

test("only a whole position is drawn", () => {
  for (const text of [START, EMPTY, " NNNNN/NNNNN/ooooo/...../..... r "]) assert.ok(drawable(text), text);
  for (const text of ["", START.slice(1), START.replace("o", "x"), `${START} 4`]) assert.ok(!drawable(text), text);
});
