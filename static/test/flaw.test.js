import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { describeFlaw, refutes, winnerCell } from "../js/puzzle/flaw.js";
import { addTexts } from "../js/text.js";

addTexts(JSON.parse(readFileSync(new URL("../../views/text/en/puzzle.json", import.meta.url), "utf8")));

const position = "...../...../.Eeno/...../..... e - 0";

test("a push that wins for the opponent is said to lose, and why", () => {
  assert.match(describeFlaw({ kind: "gaveAway" }, { position, move: "b3x" }), /^That push loses: .* is a rhino\.$/);
  assert.equal(winnerCell(position, "b3x"), "d3");
});

test("a reply is named and shown only if it refutes the move", () => {
  for (const [flaw, words] of [
    [{ kind: "loses", in: 1 }, "@a1N loses: the rhinos push a rock off with c3x."],
    [{ kind: "loses", in: 2 }, "@a1N loses: the rhinos play c3x and win in 2 moves."],
    [{ kind: "parried", in: 1 }, "@a1N threatens to win, but is met by c3x. Try another move."],
    [{ kind: "parried", in: 2 }, "@a1N threatens to win in 2 moves, but is met by c3x. Try another move."],
    [{ kind: "slow" }, "@a1N doesn’t win in time. Try another move."],
  ]) {
    assert.equal(describeFlaw(flaw, { position, move: "@a1N", reply: "c3x" }), words);
    assert.equal(refutes(flaw), words.includes("c3x"));
  }
});
