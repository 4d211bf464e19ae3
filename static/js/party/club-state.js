// What a club's pages ask of a party: who is on its roster, and how claims to a place stand.

import { serverTime } from "./state.js";

/** @import { State } from "./state.js" */

/**
 * A name as it is searched for: without case or accents.
 * @param {string} name
 */
const plain = (name) => name.normalize("NFKD").replace(/\p{Mark}/gu, "").toLowerCase().trim();

/**
 * The members whose place this guest may ask for, in the order of their names.
 * @param {State} state
 * @param {string} [search]
 */
export function rosterOf({ members, you }, search = "") {
  return members
    .filter(({ id, name, bot, gone, former }) => !bot && (gone ? former : id !== you.member) && plain(name).includes(plain(search)))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/**
 * The member who is not here, and whose name a newcomer has typed.
 * @param {State} state
 * @param {string} typed
 */
export const namesakeOf = (state, typed) => rosterOf(state, typed).find(({ name, here }) => !here && plain(name) === plain(typed));

/**
 * How this guest's own claim stands, if they have one.
 * @param {State} state
 * @param {number} now
 * @returns {"waiting" | "declined" | "lapsed" | undefined}
 */
export function claimStage(state, now) {
  const { claim } = state.you;
  if (!claim) return undefined;
  if (claim.declined) return "declined";
  return claim.expires > serverTime(state, now) ? "waiting" : "lapsed";
}

/**
 * The claims that wait for a host, each with what the host should know first.
 * @param {State} state
 * @param {number} now
 */
export function openClaims(state, now) {
  const open = (state.you.claims ?? []).filter(({ expires }) => expires > serverTime(state, now));
  return open.map(({ id, member, holds }) => {
    const { name, here } = state.members[member - 1];
    const rivals = open.some((other) => other.member === member && other.id !== id);
    const warnings = [here ? "here" : "", rivals ? "rivals" : "", holds ? "holds" : ""].filter(Boolean);
    return { key: id, name, warnings, other: holds ? state.members[holds - 1].name : "" };
  });
}

/**
 * The milliseconds until the next claim lapses, of which the server sends no word. Infinity if none will.
 * @param {State} state
 * @param {number} now
 */
export function untilLapse(state, now) {
  const { claim, claims = [] } = state.you;
  return Math.min(...[...claims, ...(claim ? [claim] : [])].map(({ expires }) => expires - serverTime(state, now)).filter((ms) => ms > 0));
}
