import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { addTexts, t } from "../js/text.js";
import { applyCommentary, claimsOf, hindsightOf, hurried, phrase, remarkAt } from "../js/ui/commentary.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const speak = (lang) => addTexts(JSON.parse(read(`../../views/text/${lang}/commentary.json`)), lang);
const line = (remark, short, names = { e: "Ada", r: "Bo" }) => phrase(claimsOf(remark, short), names, (key, params) => [t(key, params)]).join("");

const threat = { key: "threat", side: "e", cell: "e3", pusher: "d3", facing: "E", nearest: "d3" };

test("every kind of claim that the server makes has its words in each language", () => {
  const keys = [...read("../../hub/internal/commentary/commentary.go").matchAll(/ Key = "(\w+)"/g)].map(([, key]) => key);
  assert.ok(keys.length > 10);
  for (const lang of ["fr", "it", "en"]) {
    const texts = JSON.parse(read(`../../views/text/${lang}/commentary.json`));
    for (const key of keys) assert.match(texts[`commentary.${key}`] ?? "", /^\{name\} .*\.$/, `${lang} ${key}`);
  }
});

test("a line has two sentences at most, and names a player once", () => {
  speak("en");
  const threatens = "threatens to push the rock on e3 off and win";
  assert.equal(line(undefined), "");
  assert.equal(line({ past: { key: "edged", side: "e", cell: "e3" }, next: threat }), `Ada ${threatens}: the nearest animal facing that way is an elephant.`);
  assert.equal(line({ past: { key: "parried", side: "e" }, next: threat }), `Ada stops the threat, and ${threatens}.`);
  assert.equal(line({ past: { key: "parried", side: "e" }, next: threat }, "r"), `Ada ${threatens}. Bo has less than ten seconds left.`);
});

test("players who cannot be told apart by name go by their sides", () => {
  speak("en");
  for (const names of [{}, { e: "Computer", r: "Computer" }, { e: "", r: "Bo" }]) assert.match(line({ next: threat }, undefined, names), /^The elephant side threatens/);
});

test("a takeback drops the remarks on the moves that it undoes", () => {
  const [first, second, other] = [{ moves: 1, position: "a" }, { moves: 3, position: "b" }, { moves: 3, position: "c" }];
  const remarks = applyCommentary(applyCommentary(undefined, { keep: 0, remarks: [first, second] }), { keep: 2, remarks: [other] });
  assert.deepEqual(["a", "b", "c"].map((position) => remarkAt(remarks, position)), [first, undefined, other]);
  assert.deepEqual(applyCommentary(remarks, { keep: 0, remarks: [] }), []);
});

test("only a running clock is short of time", () => {
  const clock = { e: 12_000, r: 3000, running: "e" };
  assert.deepEqual([hurried(clock, 2000), hurried(clock, 2001), hurried({ ...clock, running: undefined }, 9000)], [undefined, "e", undefined]);
});

test("hindsight tells a player nothing of the win that is at hand", () => {
  speak("en");
  const said = (past) => line(hindsightOf({ past, next: threat }));
  assert.equal(said({ key: "missed", side: "e", in: 1 }), "");
  assert.equal(said({ key: "turned", side: "e", cell: "d3" }), "Ada stops the threat.");
  assert.equal(said({ key: "edged", side: "e", cell: "e3" }), "Ada pushes a rock to the edge, on e3.");
});
