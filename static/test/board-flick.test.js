import assert from "node:assert/strict";
import { test } from "node:test";

import { flickOf } from "../js/board/flick.js";

const path = (...samples) => samples.map(([x, y, time]) => ({ x, y, time }));
/** A drag that reaches (100, 100) at 200 ms. */
const drag = [[100, 300, 0], [100, 220, 60], [100, 150, 120], [100, 115, 170], [100, 100, 200]];

test("a rest and a quick stroke make a flick from where the finger rested", () => {
  for (const [way, x, y] of [["N", 0, -1], ["E", 1, 0], ["S", 0, 1], ["W", -1, 0]]) {
    const flick = flickOf(path(...drag, [100 + 15 * x, 100 + 15 * y, 350], [100 + 45 * x, 100 + 45 * y, 380]));
    assert.deepEqual([flick.way, flick.start.x, flick.start.y], [way, 100, 100]);
  }
});

test("a trembling finger still rests", () => {
  assert.equal(flickOf(path(...drag, [102, 99, 240], [99, 101, 280], [101, 102, 320], [120, 100, 340], [150, 103, 360])).way, "E");
});

test("a drop is no flick", () => {
  assert.equal(flickOf(path(...drag, [100, 100, 400])), null);
});

test("a drag that ends in a hurry is no flick", () => {
  assert.equal(flickOf(path(...drag, [100, 60, 216], [100, 60, 220])), null);
});

test("a change of mind, which stops before it lets go, is no flick", () => {
  assert.equal(flickOf(path(...drag, [130, 100, 350], [160, 100, 380], [162, 100, 420], [162, 100, 480])), null);
});

test("a stroke that brakes as it lets go is aimed at a cell, and is no flick", () => {
  assert.equal(flickOf(path(...drag, [125, 100, 350], [150, 100, 380], [158, 100, 400], [161, 100, 420], [162, 100, 440])), null);
});

test("a gap in the events of a busy device is no rest", () => {
  assert.equal(flickOf(path(...drag, [150, 100, 320], [165, 100, 336], [165, 100, 340])), null);
});

test("a long flick at full speed is one", () => {
  assert.equal(flickOf(path(...drag, [100, 112, 350], [100, 135, 366], [100, 170, 382], [100, 210, 398], [100, 210, 404])).way, "S");
});

test("a stroke that is short, slow or slanted is no flick", () => {
  assert.equal(flickOf(path(...drag, [112, 100, 350], [114, 100, 360])), null);
  assert.equal(flickOf(path(...drag, ...[0, 1, 2, 3, 4, 5, 6].map((i) => [112 + 12 * i, 100, 350 + 50 * i]))), null);
  assert.equal(flickOf(path(...drag, [115, 115, 350], [140, 140, 380])), null);
});
