import assert from "node:assert/strict";
import { test } from "node:test";

import { formatMove, parseMove } from "../js/board/notation.js";
import { START, applyMove, blockedFor, formatPosition, leadsTo, parsePosition, shiftsOf } from "../js/board/position.js";

/** A position with pieces on rank 3 only. */
const rank = (pieces, rest = "e - 0") => `...../...../${pieces}/...../..... ${rest}`;

test("each kind of move reads and writes back the same", () => {
  for (const move of ["@a1N", "a1a2E", "a1S", "a1@", "a1x", "@a3Ex"]) assert.equal(formatMove(parseMove(move)), move);
});

test("a typed move may have any case and stray spaces", () => {
  const typed = { " @A1n ": "@a1N", a1e: "a1E", d1e1n: "d1e1N", "B2 X": "b2x", "@e3wX": "@e3Wx" };
  for (const [text, move] of Object.entries(typed)) assert.equal(formatMove(parseMove(text)), move);
});

test("anything else is no move", () => {
  for (const text of ["", "@", "a1", "@a1", "f1N", "a6N", "a1a2", "a1Nx", "a1a2Nx", "@a1@", "a1x!"]) assert.equal(parseMove(text), null, text);
});

test("a position reads and writes back the same, and its last fields are optional", () => {
  const text = "n...e/.W.../.ooo./...s./N...E r er 41";
  assert.equal(formatPosition(parsePosition(text)), text);
  assert.deepEqual(parsePosition(rank(".o..W", "r")), { cells: { b3: "o", e3: "W" }, turn: "r", withdrawn: "-", ply: 0 });
});

test("a move shifts the pieces and passes the turn", () => {
  const moves = [
    [".o...", "@a3S", "So..."],
    [".N...", "b3c3W", "..W.."],
    [".N...", "b3E", ".E..."],
    ["N.o..", "a3@", "..o.."],
    ["Eo.o.", "a3x", ".Eoo."],
    ["Ewe..", "a3x", ".Ewe."],
    ["..Eon", "c3x", "...Eo"],
    ["osW..", "c3x", "sW..."],
    ["no...", "@a3Ex", "Eno.."],
  ];
  for (const [before, move, after] of moves) assert.equal(applyMove(rank(before), move), rank(after, "r - 1"), move);
});

test("a rhino enters when the rhinos are to move", () => {
  assert.equal(applyMove(rank(".....", "r - 1"), "@e3W"), rank("....w", "e - 2"));
});

test("a withdrawal is recorded only under oneExit", () => {
  assert.equal(applyMove(rank("n....", "r e 5"), "a3@", { oneExit: true }), rank(".....", "e er 6"));
  assert.equal(applyMove(rank("n....", "r - 5"), "a3@"), rank(".....", "e - 6"));
});

test("a move that names no animal shifts nothing", () => {
  for (const move of ["a1x", "c3x", "c3N", "nonsense"]) assert.deepEqual(shiftsOf(parsePosition(START), move), []);
});

test("leadsTo knows one move from a jump", () => {
  assert.ok(leadsTo(rank("Eo..."), "a3x", rank(".Eo..")));
  assert.ok(!leadsTo(rank("Eo..."), "a3x", rank("..Eo.")));
  assert.ok(!leadsTo(START, "", START));
});

test("a block counts down, or lasts", () => {
  assert.deepEqual([0, 3, 4, 9].map((ply) => blockedFor({ blocked: ["c1"], blockedPlies: 4 }, ply)), [4, 1, 0, 0]);
  assert.equal(blockedFor({ blocked: ["c1"] }, 900), Infinity);
  assert.equal(blockedFor({ blockedPlies: 4 }, 0), 0);
});
