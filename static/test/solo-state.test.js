import assert from "node:assert/strict";
import { test } from "node:test";

import { apply as applyToLesson, UNBEGUN } from "../js/lesson/state.js";
import { STEPS } from "../js/lesson/steps.js";
import { apply, begin } from "../js/puzzle/state.js";

test("a wrong move keeps a puzzle's position and hints, and a right one starts afresh", () => {
  const start = Object.freeze(begin("start"));
  const retried = ["hintAsked", "moved", "wrong", "again"].reduce((state, type) => apply(state, { type }), start);
  assert.deepEqual(retried, { turn: 1, moves: [], position: "start", hints: 1, open: true, helped: true });
  const onward = apply(retried, { type: "turn", moves: ["a1x", "e5S"], position: "later" });
  assert.deepEqual(onward, { turn: 2, moves: ["a1x", "e5S"], position: "later", hints: 0, open: true, helped: true });
});

test("a step of the lesson starts from its own position, or from where the last one ended", () => {
  let state = UNBEGUN;
  for (const step of STEPS) {
    state = applyToLesson(applyToLesson(state, { type: "passed" }), { type: "next", position: "left", last: "a1x" });
    assert.deepEqual([state.scene.position, state.passed], [step.position ?? "left", false]);
  }
  assert.equal(state.index, STEPS.length - 1);
});
