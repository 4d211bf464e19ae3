import assert from "node:assert/strict";
import { test } from "node:test";
import { mayChange } from "../js/screen/channel.js";
import { delayLine } from "../js/screen/delay.js";

test("a delay shows each value only once it is old enough", () => {
  const line = delayLine(1000, "start", 0);
  line.add("move", 300);
  line.add("reply", 400);
  assert.deepEqual(line.at(999), { value: undefined, waitMs: 1 });
  assert.deepEqual(line.at(1000), { value: "start", waitMs: 300 });
  assert.deepEqual(line.at(5000), { value: "reply", waitMs: Infinity });
});

test("a channel lets a result be seen, and does not flit between games", () => {
  assert.equal(mayChange({ watch: "b" }, { watch: "", forMs: 0 }), true);
  assert.equal(mayChange({}, { watch: "a", forMs: 1e6, overMs: 1e6 }), false);
  assert.equal(mayChange({ watch: "b", pinned: true }, { watch: "a", forMs: 1e6, overMs: 1000 }), false);
  assert.equal(mayChange({ watch: "b" }, { watch: "a", forMs: 7000, overMs: 6000 }), true);
  assert.equal(mayChange({ watch: "b" }, { watch: "a", forMs: 7000 }), false);
  assert.equal(mayChange({ watch: "b" }, { watch: "a", forMs: 20_000 }), true);
  assert.equal(mayChange({ watch: "b", followed: true }, { watch: "a", forMs: 0 }), true);
});
