import assert from "node:assert/strict";
import { test } from "node:test";

import { nextStepOf } from "../js/party/next-step.js";
import { tieBreakOf } from "../js/party/tie-breaks.js";
import { arrange, layOut, TILE_SHAPE } from "../js/party/wall-layout.js";
import { pageOfBracket, pageOfRows } from "../js/party/wall-pages.js";

test("any number of games fits any wall, with the first the largest", () => {
  for (const [width, height] of [[1328, 964], [700, 760], [2400, 900]]) {
    for (let count = 1; count <= 100; count++) {
      const boxes = layOut(count, width, height).map(({ x, y, width }) => ({ x, y, right: x + width, bottom: y + width * TILE_SHAPE, width }));
      assert.equal(boxes.length, count);
      for (const a of boxes) {
        assert.ok(a.x > -0.01 && a.y > -0.01 && a.right < width + 0.01 && a.bottom < height + 0.01, `${count} games overflow`);
        assert.ok(a === boxes[0] || a.width < boxes[0].width);
        assert.ok(boxes.every((b) => a === b || a.right <= b.x || b.right <= a.x || a.bottom <= b.y || b.bottom <= a.y), `${count} games overlap`);
      }
    }
  }
});

test("the tensest game takes the large place, without flicker", () => {
  const tensions = (byGame) => new Map(Object.entries(byGame).map(([id, tension]) => [Number(id), tension]));
  const first = arrange({ order: [], since: 0 }, tensions({ 1: 0.1, 2: 0.2, 3: 0.5 }), 1000);
  assert.deepEqual(first.order, [3, 2, 1]);
  assert.deepEqual(arrange(first, tensions({ 1: 0.9, 2: 0.2, 3: 0.5 }), 2000).order, [3, 2, 1], "too soon");
  assert.deepEqual(arrange(first, tensions({ 1: 0.55, 2: 0.2, 3: 0.5 }), 20_000).order, [3, 2, 1], "too close");
  assert.deepEqual(arrange(first, tensions({ 1: 0.9, 2: 0.2, 3: 0.5 }), 20_000).order, [1, 2, 3]);
  assert.deepEqual(arrange(first, tensions({ 1: 0.9, 2: 0.2 }), 2000).order, [1, 2], "its game is gone");
  const pinned = arrange(first, tensions({ 1: 0.9, 2: -1, 3: 0.5 }), 2000, 2);
  assert.deepEqual(pinned.order, [2, 3, 1], "the host's pin comes first");
  assert.deepEqual(arrange(pinned, tensions({ 1: 0.9, 2: 0, 3: 0.5 }), 60_000, 2).order, [2, 3, 1], "and stays");
});

const count = (n) => Array.from({ length: n }, (_, i) => i);

test("the wall keeps the leaders on every page, and shows everyone in turn", () => {
  for (const players of [1, 7, 13, 200]) {
    for (let room = 4; room < 20; room++) {
      const pages = count(pageOfRows(count(players), room, 0).pages).map((turn) => pageOfRows(count(players), room, turn).rows);
      for (const rows of pages) assert.ok(rows.length <= room && String(rows.slice(0, 3)) === String(count(Math.min(3, players))));
      assert.equal(new Set(pages.flat()).size, players);
    }
  }
});

test("the wall shows every tie of the open round in turn, beside the ties that it leads to", () => {
  const bracket = [16, 8, 4, 2, 1].map((n, round) => count(n).map((place) => ({ place, decided: round === 0 })));
  const places = (room, turn) => pageOfBracket(bracket, room, turn).rounds.map((ties) => ties.map(({ place }) => place).join("")).join(" ");
  assert.deepEqual(count(3).map((turn) => places({ rounds: 2, ties: 4 }, turn)), ["0123 01", "4567 23", "0123 01"]);
  assert.equal(places({ rounds: 3, ties: 8 }, 1), "01234567 0123 01");
  assert.equal(pageOfBracket(bracket.slice(4), { rounds: 3, ties: 4 }, 5).rounds.length, 1);
});

test("a tie-break shows its quarters", () => {
  const row = { wins: 2, draws: 1, losses: 1, berger: 4.75, headToHead: 0.5 };
  assert.deepEqual(["berger", "headToHead", "buchholz", "fewerGames"].map((name) => tieBreakOf(row, name)), ["4¾", "½", "0", "4"]);
});

test("only the winner of a finished tournament is congratulated", () => {
  const standings = { rows: [{ member: 2, rank: 1, points: 1 }, { member: 1, rank: 2, points: 0 }] };
  const state = { party: {}, members: [{ id: 1, free: true }, { id: 2, free: true }], games: [], standings, tournament: { state: "finished" } };
  assert.deepEqual([1, 2].map((member) => nextStepOf({ ...state, you: { member } }).key), ["free", "champion"]);
});

test("a guest is always told what comes next", () => {
  const turn = (me, tournament = null, games = []) => {
    const state = { party: {}, you: { member: 1 }, members: [{ id: 1, ...me }, { id: 2 }], games, standings: { rows: [] } };
    const told = nextStepOf({ ...state, tournament: tournament && { state: "running", ...tournament } });
    return told && [told.key, ...told.actions].join(" ");
  };
  const called = (e) => [{ stage: "called", players: { e: 1, r: 2 }, ready: { e } }];
  assert.equal(turn({ gone: true }), undefined);
  assert.equal(turn({ gone: true, removed: true }), "removed");
  assert.equal(turn({ free: true }), "free seek rest");
  assert.equal(turn({ free: true, resting: true }, { format: "arena" }), "resting return");
  assert.equal(turn({ free: true }, { format: "knockout" }), "late seek");
  assert.equal(turn({ free: true }, { format: "knockout", absent: [1] }), "absent seek");
  assert.equal(turn({}, { format: "roundRobin", byes: [1] }), "bye rest");
  assert.equal(turn({}, { format: "arena", state: "held" }), "held rest");
  assert.equal(turn({}, { format: "arena" }, called(false)), "called ready rest");
  assert.equal(turn({}, { format: "knockout", bracket: [] }, called(false)), "called ready");
  assert.equal(turn({}, { format: "arena" }, called(true)), "ready");
});
