import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { IDLE, Picker } from "../js/board/picker.js";

const line = (...cells) => cells.map((cell) => ({ cell }));
const winning = { move: "c3x", side: "e", from: "c3", line: line("d3", "e3"), falls: "e3", winner: "e" };
const losing = { move: "c4x", side: "e", from: "c4", line: line("d4", "e4"), falls: "e4", winner: "r" };
const ownAhead = { move: "c2x", side: "e", from: "c2", line: line("c3", "c4") };
const tooWeak = { move: "@a1Nx", side: "e", from: "@", line: line("a1", "a2"), why: "too weak" };
const cornerEast = { move: "@a1Ex", side: "e", from: "@", line: line("a1") };

const picker = new Picker(
  { a1: "n", a2: "s", c2: "N", c3: "E", c4: "E", d3: "n", d4: "e", e3: "o", e4: "o", e1: "W" },
  {
    dests: { "@": ["b1", "a5"], c2: ["c2", "b2"], c3: ["c3", "b3"], c4: ["c4"], e1: ["e1", "d1", "@"] },
    pushes: [winning, losing, ownAhead, tooWeak, cornerEast],
  },
);
const taps = (...targets) => targets.reduce((pick, target) => picker.tap(pick, target), IDLE);

test("two taps and a facing make an entry, a step or a turn", () => {
  assert.equal(picker.face(taps("@", "b1"), "W").move, "@b1W");
  assert.equal(picker.face(taps("c3", "b3"), "S").move, "c3b3S");
  assert.equal(picker.face(taps("c3", "c3"), "N").move, "c3N");
});

test("a free edge cell starts an entry by itself, with the ghost facing inward", () => {
  assert.deepEqual(taps("b1"), { stage: "face", from: "@", to: "b1", facing: "N" });
});

test("a turn can't keep its facing", () => {
  assert.equal(picker.face(taps("c3", "c3"), "E").stage, "face");
});

test("no run of taps plays a push that drops a piece, or one that a tap could mean otherwise", () => {
  const targets = ["@", "a1", "a2", "a5", "b1", "b2", "b3", "c2", "c3", "c4", "d1", "d3", "d4", "e1", "e3", "b4"];
  const seen = new Map([[JSON.stringify(IDLE), IDLE]]);
  for (const pick of seen.values()) {
    for (const target of targets) {
      const next = picker.tap(pick, target);
      assert.equal(next.move, undefined);
      seen.set(JSON.stringify(next), next);
    }
  }
  assert.ok(seen.size > 15, `only ${seen.size} picks were reached`);
});

test("a second tap on its line plays a legal push that drops nothing", () => {
  const quiet = { move: "c2x", side: "e", from: "c2", line: line("c3", "c4") };
  const tapsOn = (push, ...targets) => {
    const alone = new Picker({ c2: "N" }, { dests: { c2: ["c2"] }, pushes: [push] });
    return targets.reduce((pick, target) => alone.tap(pick, target), IDLE);
  };
  assert.equal(tapsOn(quiet, "c2", "c3").stage, "push");
  assert.equal(tapsOn(quiet, "c2", "c3", "c3").move, "c2x");
  assert.equal(tapsOn(quiet, "c2", "c3", "c4").move, "c2x");
  assert.equal(tapsOn(quiet, "c2", "c3", "c2"), IDLE);
  assert.equal(tapsOn({ ...quiet, why: "too weak" }, "c2", "c3", "c3").move, undefined);
  assert.equal(tapsOn({ ...quiet, falls: "c4" }, "c2", "c3", "c3").move, undefined);
});

test("a tap elsewhere cancels, and one on another animal picks that", () => {
  assert.equal(taps("c3", "b4"), IDLE);
  assert.deepEqual(taps("c3", "e1"), { stage: "place", from: "e1" });
  assert.deepEqual(taps("e1", "@"), { stage: "place", from: "@" });
});

test("one's own animal ahead shows the push, and a second tap picks it", () => {
  assert.equal(taps("c2", "c3").push, ownAhead);
  assert.deepEqual(taps("c2", "c3", "c3"), { stage: "place", from: "c3" });
});

test("a push needs one yes, and two if it wins for the opponent", () => {
  assert.equal(picker.confirm(taps("c3", "d3")).move, "c3x");
  const asked = picker.confirm(taps("c4", "d4"));
  assert.deepEqual([asked.stage, asked.move], ["sure", undefined]);
  assert.equal(picker.confirm(asked).move, "c4x");
});

test("a corner offers its legal way first, and an illegal push can't be confirmed", () => {
  assert.equal(taps("@", "a1").push, cornerEast);
  const other = taps("@", "a1", "a1");
  assert.equal(other.push, tooWeak);
  assert.equal(picker.confirm(other), other);
  assert.equal(picker.otherWay(other).push, cornerEast);
});

test("a typed move is played, put on show, or faulted", () => {
  for (const move of ["@b1E", "c3b3N", "c3S", "e1@", "c3x", "@a1Ex"]) assert.equal(picker.type(move.toLowerCase()).move, move);
  assert.equal(picker.type("c4x").stage, "sure");
  assert.equal(picker.type("@a1Nx").stage, "push");
  const faults = { hello: "shape", d3S: "animal", e1x: "line", "@e3Wx": "entry", "c3@": "withdraw", c3a3N: "reach", "@b2N": "reach", c3E: "facing" };
  for (const [text, fault] of Object.entries(faults)) assert.equal(picker.type(text), fault, text);
  assert.equal(new Picker({}, { dests: {} }).type("@a1N"), "reserve");

  const texts = JSON.parse(readFileSync(new URL("../../views/text/en/board.json", import.meta.url), "utf8"));
  for (const fault of [...Object.values(faults), "reserve"]) assert.ok(texts[`board.typed.${fault}`], fault);
});
