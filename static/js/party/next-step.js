// What a party asks of one guest at this moment: the card at the top of the lobby.

import { gameOf, myself, nameOf, running } from "./state.js";

/** @import { Member, State, Tournament } from "./state.js" */

/**
 * @typedef {object} NextStep
 * @property {string} key names its heading and its line of detail in the catalogue
 * @property {Record<string, string | number>} [params]
 * @property {string[]} actions
 * @property {number} [deadline]
 */

/**
 * @param {State} state
 * @returns {NextStep | undefined} nothing for a guest who has yet to join
 */
export function nextStepOf(state) {
  const me = myself(state);
  if (state.party.closed) return { key: "closed", actions: [] };
  if (me?.removed) return { key: "removed", actions: [] };
  if (!me || me.gone) return undefined;

  const tournament = running(state);
  const game = gameOf(state, me.id);
  if (game) {
    const side = game.players.e === me.id ? "e" : "r";
    const params = { side, name: nameOf(state, game.players[side === "e" ? "r" : "e"]) };
    const { deadline } = game;
    if (game.stage === "playing") return { key: "playing", params, actions: game.room ? ["play"] : [] };
    if (game.ready?.[side]) return { key: "ready", params, deadline, actions: [] };
    return { key: "called", params, deadline, actions: tournament?.bracket ? ["ready"] : ["ready", "rest"] };
  }
  if (!me.free && tournament) return waitingIn(tournament, me);
  if (me.seeking) return { key: "seeking", actions: ["stopSeeking"] };
  if (me.resting) return { key: "resting", actions: ["return"] };
  if (!tournament) return { key: isChampion(state, me) ? "champion" : "free", params: { name: me.name }, actions: ["seek", "rest"] };
  const entered = state.standings.rows.some((row) => row.member === me.id);
  return { key: entered ? "out" : "late", actions: ["seek"] };
}

/**
 * @param {Tournament} tournament
 * @param {Member} me
 * @returns {NextStep}
 */
function waitingIn({ state, format, byes, line = [] }, me) {
  if (format === "knockout") return { key: state === "running" ? "through" : "held", actions: [] };
  const actions = ["rest"];
  if (state !== "running") return { key: "held", actions };
  if (format === "winnerStays") return { key: "queue", params: { n: line.indexOf(me.id) + 1 }, actions };
  if (format === "arena") return { key: "arena", actions };
  return { key: byes?.includes(me.id) ? "bye" : "round", actions };
}

/**
 * @param {State} state
 * @param {Member} me
 */
function isChampion({ tournament, standings }, me) {
  return tournament?.state === "finished" && standings.rows.some((row) => row.member === me.id && row.rank === 1 && row.points > 0);
}
