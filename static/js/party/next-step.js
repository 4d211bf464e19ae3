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
    const cannotWait = tournament?.bracket || tournament?.format === "swiss"; // so sitting out would only lose the game
    return { key: "called", params, deadline, actions: cannotWait ? ["ready"] : ["ready", "rest"] };
  }
  if (!me.free && tournament) return waitingIn(tournament, me);
  if (tournament?.lastCall && me.resting && owesGames(state, me)) {
    return { key: "lastCall", params: { format: tournament.format }, deadline: tournament.lastCall, actions: ["return"] };
  }
  if (me.seeking) return { key: "seeking", actions: ["stopSeeking"] };
  if (me.resting) return { key: "resting", actions: ["return"] };
  if (!tournament) return { key: isChampion(state, me) ? "champion" : "free", params: { name: me.name }, actions: ["seek", "rest"] };
  const entered = state.standings.rows.some((row) => row.member === me.id);
  return { key: entered ? "out" : tournament.absent?.includes(me.id) ? "absent" : "late", actions: ["seek"] };
}

/**
 * Whether the party may call the guest at any moment.
 * @param {State} state
 */
export function isCallable(state) {
  const me = myself(state);
  // Sitting out puts no knockout game off, and a round robin's only until its last call.
  return Boolean(me && !me.gone && !state.party.closed && (!me.resting || !me.free || (running(state)?.rounds && owesGames(state, me))));
}

/**
 * The line that says what has happened to the guest without their doing.
 * @param {State} state
 */
export function noticeOf(state) {
  const { notice } = state.you;
  const me = myself(state);
  if (!notice || !me || me.gone || state.party.closed) return undefined;
  const params = { name: nameOf(state, notice.member), resting: Number(Boolean(me.resting)) };
  return { key: `${state.party.id} notice ${notice.id}`, text: `lobby.notice.${notice.kind}`, params };
}

/**
 * Whether a member of a round robin or a Swiss has games left to play.
 * @param {State} state
 * @param {Member} me
 */
function owesGames({ tournament, standings: { rows } }, me) {
  const owed = tournament?.format === "swiss" ? Infinity : (rows.length - 1) * (tournament?.games ?? 1);
  return rows.some((row) => row.member === me.id && row.wins + row.draws + row.losses < owed);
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
  return { key: byes?.includes(me.id) ? "bye" : "round", params: { format }, actions };
}

/**
 * @param {State} state
 * @param {Member} me
 */
function isChampion({ tournament, standings }, me) {
  return tournament?.state === "finished" && standings.rows.some((row) => row.member === me.id && row.rank === 1 && row.points > 0);
}
