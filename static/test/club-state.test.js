import assert from "node:assert/strict";
import { test } from "node:test";
import { claimStage, namesakeOf, openClaims, rosterOf, untilLapse } from "../js/party/club-state.js";

const members = [
  { id: 1, name: "Zoë", here: true },
  { id: 2, name: "Ada", absent: true },
  { id: 3, name: "Suthep", bot: 1 },
  { id: 4, name: "Bo", gone: true, former: true },
  { id: 5, name: "Ada (2)", gone: true },
];

/** @returns {any} */
const seenBy = (/** @type {object} */ you) => ({ now: 1000, at: 0, members, you });

test("the roster holds other people, by name, and is searched without accents", () => {
  const names = (/** @type {object} */ you, search = "") => rosterOf(seenBy(you), search).map(({ name }) => name);
  assert.deepEqual(names({}), ["Ada", "Bo", "Zoë"]);
  assert.deepEqual(names({ member: 1 }), ["Ada", "Bo"]);
  assert.deepEqual(names({}, " ZOE"), ["Zoë"]);
});

test("a newcomer is offered only the place of someone with their whole name who is not here", () => {
  assert.deepEqual(["ada ", "Ad", "Zoë", ""].map((typed) => namesakeOf(seenBy({}), typed)?.id), [2, undefined, undefined, undefined]);
});

test("a claim waits until it is declined or lapses", () => {
  const claim = { id: 1, member: 2, expires: 1500 };
  assert.equal(claimStage(seenBy({}), 0), undefined);
  assert.equal(claimStage(seenBy({ claim }), 499), "waiting");
  assert.equal(claimStage(seenBy({ claim }), 500), "lapsed");
  assert.equal(claimStage(seenBy({ claim: { ...claim, declined: true } }), 0), "declined");
  assert.equal(untilLapse(seenBy({ claim }), 100), 400);
  assert.equal(untilLapse(seenBy({ claim }), 500), Infinity);
});

test("a host is warned of a member who is here, of rivals, and of a place given up", () => {
  const claims = [{ id: 1, member: 1, expires: 2000 }, { id: 2, member: 2, expires: 1500 }, { id: 3, member: 2, holds: 1, expires: 2000 }];
  const warnings = (/** @type {number} */ now) => openClaims(seenBy({ claims }), now).map((claim) => claim.warnings.join());
  assert.deepEqual(warnings(0), ["here", "rivals", "rivals,holds"]);
  assert.deepEqual(warnings(600), ["here", "holds"]);
});
