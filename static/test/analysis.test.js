import assert from "node:assert/strict";
import { test } from "node:test";
import { Study } from "../js/analysis/study.js";
import { Thinker } from "../js/analysis/thinker.js";
import { play, promote, remove } from "../js/analysis/tree.js";

const LIMITS = { main: 4, variations: 5, depth: 2 };

/** Each line is moves of one letter, played from the root. */
function studyOf(...lines) {
  const study = new Study({ nodes: [{ move: "", position: "start", parent: 0 }], at: 0 }, LIMITS);
  for (const line of lines) add(study, line);
  return study;
}

const add = (study, line) => study.change(() => [...line].reduce((node, move) => play(node, { move, position: move }), study.root));
const outline = ({ move, children }) => move + (children.length > 1 ? `(${children.map(outline).join(" ")})` : children.map(outline));

test("another move starts a variation, and a known one is followed", () => {
  const study = studyOf("abc", "ad", "ab");
  assert.equal(outline(study.root), "a(bc d)");
  assert.equal(study.at.move, "b");
});

test("a variation is promoted one level at a time", () => {
  const study = studyOf("ab", "cd", "cef");
  study.change(() => promote(study.at));
  assert.equal(outline(study.root), "(ab c(ef d))");
  study.change(() => promote(study.at));
  assert.equal(outline(study.root), "(c(ef d) ab)");
  assert.equal(study.at.move, "f");
});

test("deleting a line lets its variation take over, and can be undone", () => {
  const study = studyOf("abc", "ad", "ab");
  study.change(() => remove(study.at));
  assert.deepEqual([outline(study.root), study.at.move], ["ad", "a"]);
  study.undo();
  assert.deepEqual([outline(study.root), study.at.move], ["a(bc d)", "b"]);
});

test("what is saved comes back with its order, comments and place", () => {
  const study = studyOf("abc", "de", "af");
  study.at.comment = "why not";
  const again = new Study(JSON.parse(JSON.stringify(study.saved)), LIMITS);
  assert.deepEqual([outline(again.root), again.at.move, again.at.comment], ["(a(bc f) de)", "f", "why not"]);
});

test("a change past a limit is refused by name, and changes nothing", () => {
  const study = studyOf("abcd", "ef", "egh");
  assert.deepEqual([add(study, "abcdx"), add(study, "egx"), add(study, "xy")], ["main", "depth", "variations"]);
  assert.deepEqual([outline(study.root), study.at.move], ["(abcd e(f gh))", "h"]);
});

/** A thinker whose questions are answered by a function, at once. */
function thinkerOf(answer) {
  const asked = [];
  const ask = async (position, effort, signal) => answer(asked.push(position + effort), signal);
  return { asked, thinker: new Thinker({ efforts: 3, ask, pause: async () => {} }, () => {}) };
}

test("the thinker deepens, keeps its deepest answer, and tries a cut search again", async () => {
  const { asked, thinker } = thinkerOf((n) => [{ depth: 3 }, { depth: 1, cut: true }, { depth: 6 }, { depth: 5 }][n - 1]);
  await thinker.follow("p");
  assert.deepEqual([asked, thinker.thought.depth, thinker.busy], [["p1", "p2", "p2", "p3"], 6, false]);
  await thinker.follow("");
  await thinker.follow("p");
  assert.equal(asked.length, 4);
});

test("the thinker drops its question when the page moves on, and asks nothing of a position passed through", async () => {
  let dropped = false;
  const { asked, thinker } = thinkerOf((n, signal) => {
    if (n === 2) {
      void thinker.follow("passed");
      void thinker.follow("");
      dropped = signal.aborted;
    }
    return { depth: n };
  });
  await thinker.follow("p");
  assert.deepEqual([asked, dropped, thinker.thought], [["p1", "p2"], true, undefined]);
});

test("the thinker gives up on an engine that stays busy, and says why", async () => {
  const { asked, thinker } = thinkerOf(() => Promise.reject(new Error("busy")));
  await thinker.follow("p");
  assert.deepEqual([asked.length, thinker.thought.trouble, thinker.busy], [5, "busy", false]);
});
