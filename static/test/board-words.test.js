import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { describeCell, describeMove, describeOutcome, describeTally } from "../js/board/words.js";
import { addTexts } from "../js/text.js";

addTexts(JSON.parse(readFileSync(new URL("../../views/text/en/board.json", import.meta.url), "utf8")));

test("a cell is named by what it holds", () => {
  assert.equal(describeCell("c3", "n", 0), "c3, rhino facing north");
  assert.equal(describeCell("c3", "o", 0), "c3, rock");
  assert.equal(describeCell("c1", undefined, 0), "c1, empty");
  assert.equal(describeCell("c1", undefined, 1), "c1, blocked for 1 more move");
  assert.equal(describeCell("b2", undefined, Infinity), "b2, blocked all game");
});

test("each action has its sentence", () => {
  const moves = [
    [".o...", "@a3E", "Elephant enters at a3, facing east."],
    [".n...", "b3b4W", "Rhino steps from b3 to b4, facing west."],
    [".N...", "b3S", "Elephant on b3 turns to face south."],
    ["N....", "a3@", "Elephant on a3 withdraws."],
    ["Eo...", "a3x", "Elephant on a3 pushes 1 piece east."],
    ["..Eon", "c3x", "Elephant on c3 pushes 2 pieces east. A rhino falls off."],
    ["oW...", "b3x", "Elephant on b3 pushes 1 piece west. A rock falls off."],
    ["no...", "@a3Ex", "Elephant enters at a3 and pushes 2 pieces east."],
  ];
  for (const [rank, move, words] of moves) assert.equal(describeMove(`...../...../${rank}/...../..... e`, move), words);
});

test("a push is told by its tally and its outcome", () => {
  const push = { side: "e", strength: 2, rocks: 1, falls: "e3", line: [{ piece: "o" }] };
  assert.equal(describeTally(push), "Strength 2 · 1 rock");
  assert.equal(describeTally({ strength: -1, rocks: 0 }), "Strength −1 · no rock");
  assert.equal(describeOutcome({ ...push, winner: "e" }), "The rock falls, and you win!");
  assert.equal(describeOutcome({ ...push, winner: "r" }), "Careful: the rhinos would win.");
  assert.equal(describeOutcome({ ...push, line: [{ piece: "s" }] }), "A rhino goes back to its reserve.");
  assert.equal(describeOutcome({ ...push, falls: undefined }), "");
});
