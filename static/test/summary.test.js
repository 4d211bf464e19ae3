import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { START, applyMove } from "../js/board/position.js";
import { sideToKeep } from "../js/replay/game.js";
import { describeEnd, describeTurn } from "../js/replay/summary.js";
import { addTexts } from "../js/text.js";

addTexts(JSON.parse(readFileSync(new URL("../../views/text/en/replay.json", import.meta.url), "utf8")));

test("a turning point says what changed", () => {
  assert.equal(describeTurn({ chance: 0.5 }, { chance: 0.3 }, "e"), "Before it, the game is even; after it, the rhinos stand better.");
  assert.equal(describeTurn({ chance: 0.65 }, { chance: 0.78 }, "r"), "No single move decided it, but this one cut the rhinos’ chances from 35% to 22%.");
});

test("a game without a turning point is summed up by its result", () => {
  for (const [result, reason, last, words] of [
    ["0-1", "resign", { chance: 0.7 }, "The elephants stood better when they resigned."],
    ["1-0", "time", { chance: 0, win: { side: "r", in: 2 } }, "The rhinos could win in 2 moves when their time ran out."],
    ["1-0", "", { chance: 0.2 }, "The rhinos stood better when the game was given against them."],
    ["1-0", "time", { chance: 0.55 }, "The game was still even when the rhinos ran out of time."],
    ["1/2-1/2", "agreed", { chance: 0.8 }, "The elephants stood better when the game was drawn."],
    ["1/2-1/2", "agreed", { chance: 0.5 }, "No single move decided this game."],
    ["1-0", "rock", { chance: 1, win: { side: "e", in: 0 } }, "No single move decided this game."],
    ["*", "", { chance: 0.9 }, "No single move decided this game."],
  ]) {
    assert.equal(describeEnd({ result, reason }, last), words);
  }
});

test("a player plays on with their own side, and a visitor with the side that they tried a move for", () => {
  const positions = [START, applyMove(START, "@b1N")];
  const tried = { ply: 0, line: [{ move: "@a3E", position: applyMove(START, "@a3E") }], depth: 1 };
  assert.equal(sideToKeep({ positions, you: "" }, tried), "e");
  assert.equal(sideToKeep({ positions, you: "" }, { ply: 1, line: [], depth: 0 }), "r");
  assert.equal(sideToKeep({ positions, you: "r" }, tried), "r");
});
