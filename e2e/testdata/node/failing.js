// Every test here must fail, or the stand-ins would let a wrong script pass.

import assert from "node:assert/strict";
import { test } from "node:test";

test("ok", () => assert.ok(0));
test("equal", () => assert.equal(1, "1"));
test("notEqual", () => assert.notEqual(1, 1));
test("match", () => assert.match("a", /b/));
test("notDeepEqual", () => assert.notDeepEqual([{}], [{}]));
test("a nested value", () => assert.deepEqual({ a: [1] }, { a: [2] }));
test("a missing key", () => assert.deepEqual({}, { a: undefined }));
test("another key", () => assert.deepEqual({ a: undefined }, { b: undefined }));
test("another type", () => assert.deepEqual([], {}));
test("a set", () => assert.deepEqual(new Set([1]), new Set([2])));
test("a map", () => assert.deepEqual(new Map([[1, 2]]), new Map([[1, 3]])));
test("a rejection", () => Promise.reject(new Error("late")));
