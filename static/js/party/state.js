// A party as its pages know it, the pure function that applies a message to it, and the questions that they all ask of it.

import { patched } from "./patch.js";

/** @import { Rules, Side } from "../board/position.js" */

/**
 * @typedef {{format: string, rules: object, clock?: {initialMs: number, incrementMs: number}, minutes?: number, games?: number, hardStop?: boolean}} Settings
 * @typedef {{players: [number, number], set?: boolean, decided?: boolean, winner?: number, score?: [number, number]}} Tie
 * @typedef {{rank: number, member: number, points: number, wins: number, draws: number, losses: number, byes?: number}} Row and the value of each tie-break
 * @typedef {{from: number, to: number, expires: number}} Challenge
 * @typedef {{id: number, member: number, holds?: number, expires: number, declined?: boolean}} Claim
 *
 * @typedef {object} Member
 * @property {number} id
 * @property {string} name
 * @property {number} [bot]
 * @property {boolean} [here]
 * @property {boolean} [free]
 * @property {boolean} [seeking]
 * @property {boolean} [resting]
 * @property {boolean} [muted]
 * @property {boolean} [gone]
 * @property {boolean} [removed]
 * @property {boolean} [absent] on a club's roster, with no part in this evening
 * @property {boolean} [former] gone, and still on the roster
 *
 * @typedef {object} Game
 * @property {number} id
 * @property {Record<Side, number>} players
 * @property {"called" | "playing" | "over"} stage
 * @property {string} [room]
 * @property {number} [tournament]
 * @property {number} [round]
 * @property {number} [leg] of a two-game tie: 1, 2, or 3 for a decider
 * @property {Settings["clock"]} [clock] of a decider
 * @property {Record<Side, boolean>} [ready]
 * @property {number} [deadline]
 * @property {Side | "draw" | "none"} [outcome]
 * @property {string} [reason]
 *
 * @typedef {object} Progress
 * @property {number} number
 * @property {"running" | "held" | "waiting" | "finished"} state
 * @property {number} [ends]
 * @property {number} [round]
 * @property {number} [rounds]
 * @property {number[]} [byes]
 * @property {number} [lastCall]
 * @property {number[]} [line]
 * @property {Tie[][]} [bracket]
 * @property {number[]} [absent] left out of the draw
 * @property {boolean} [early] the host ended it
 * @property {boolean} [noChampion]
 *
 * @typedef {Settings & Progress} Tournament
 *
 * @typedef {object} Board
 * @property {number} game
 * @property {string} position
 * @property {Rules} rules
 * @property {string} [last]
 * @property {import("../ui/clock.js").Clock} [clock]
 * @property {number} tension
 * @property {number} at when it came
 *
 * @typedef {object} State
 * @property {number} now the server's clock when it last spoke
 * @property {number} at when that was, as a reading of performance.now()
 * @property {Record<number, Board | undefined>} [boards] by game, on a page that asks for them
 * @property {number[]} [top] the games whose boards are kept current, on a page that asks for a few
 * @property {{id: string, title: string, settings: Settings, tournaments: number, closed?: boolean, pinned?: number}} party
 * @property {{member?: number, host?: boolean, challenges?: Challenge[], claim?: Claim, claims?: Claim[], notice?: {id: number, kind: string, member: number}}} you
 * @property {Member[]} members by id, from 1
 * @property {Game[]} games
 * @property {Game[]} results newest first
 * @property {Tournament | null} tournament
 * @property {{endsBy?: number, leftMs?: number} | null} [forecast] of the running tournament
 * @property {{order: string[], rows: Row[]}} standings
 */

/**
 * The state after a message from the server. A "party" message holds whole fields, and a "changes" message patches to them.
 * @param {State | undefined} state
 * @param {any} message
 * @param {number} now
 * @returns {State}
 */
export function apply(state, message, now) {
  if (!state) return { ...message, at: now };
  switch (message.type) {
    case "changes":
      return apply(state, { ...patched(state, message), type: "party", now: message.now }, now);
    case "party": {
      const next = { ...state, ...message, at: now };
      // A board may come ahead of its game, so only a game that was listed takes its board away.
      const kept = Object.entries(state.boards ?? {}).filter(([id]) => gameById(next, Number(id)) || !gameById(state, Number(id)));
      return { ...next, boards: Object.fromEntries(kept) };
    }
    case "boards": {
      const changed = message.boards.map((/** @type {Board} */ board) => [board.game, { ...board, at: now }]);
      return { ...state, top: message.top, boards: { ...state.boards, ...Object.fromEntries(changed) } };
    }
    default:
      return state;
  }
}

/**
 * The server's clock, whatever this device's says.
 * @param {State} state
 * @param {number} now
 */
export const serverTime = (state, now) => state.now + now - state.at;

/**
 * A game that is on, or among the results.
 * @param {State} state
 * @param {number} id
 */
export const gameById = ({ games, results }, id) => games.find((game) => game.id === id) ?? results.find((game) => game.id === id);

/**
 * This guest, once they have joined.
 * @param {State} state
 * @returns {Member | undefined}
 */
export const myself = ({ members, you }) => members[(you.member ?? 0) - 1];

/**
 * @param {State} state
 * @param {number} id
 */
export const nameOf = (state, id) => state.members[id - 1]?.name ?? "";

/**
 * The members who have a part in this evening.
 * @param {State} state
 */
export const currentMembers = (state) => state.members.filter((member) => !member.gone && !member.absent);

/**
 * The game that a member is called to, or plays.
 * @param {State} state
 * @param {number | undefined} id
 */
export const gameOf = (state, id) => state.games.find(({ players }) => players.e === id || players.r === id);

/**
 * The tournament that has begun and not ended.
 * @param {State} state
 */
export const running = ({ tournament }) => (tournament && tournament.state !== "finished" ? tournament : undefined);

/**
 * Whether the party shows a podium: after a tournament, or at its own end.
 * @param {State} state
 */
export const hasPodium = ({ tournament, party, standings }) =>
  (tournament?.state === "finished" || Boolean(party.closed)) && (Boolean(tournament?.noChampion) || standings.rows.some((row) => row.points > 0));

/**
 * One word for what a member is doing.
 * @param {State} state
 * @param {Member} member
 */
export function doing(state, member) {
  if (member.gone) return member.removed ? "removed" : "gone";
  const game = gameOf(state, member.id);
  if (game) return game.stage;
  if (member.resting) return "resting";
  if (!member.here) return "away";
  if (member.seeking) return "seeking";
  return member.free ? "free" : "waiting";
}
