// What a room or a party has to say to a guest who is on another page.

import { other } from "../board/position.js";
import { nextStepOf, noticeOf } from "../party/next-step.js";
import { gameOf, myself, nameOf } from "../party/state.js";
import { inPlay, myTurn, playedIn, turnOf } from "../room/state.js";

/** @import { State as PartyState } from "../party/state.js" */
/** @import { State as RoomState } from "../room/state.js" */

/**
 * @typedef {object} Call
 * @property {string} key the same for as long as it is the same call
 * @property {string} text its key in the catalogue
 * @property {import("../text.js").Params} [params]
 * @property {number} [until] its deadline, as a reading of performance.now()
 * @property {number} [from] when it is first shown, likewise
 * @property {boolean} [rings] it sounds, and shows in the tab's title
 * @property {string[]} [route] where its link leads
 * @property {{label: string, party: string, command: object}[]} [buttons]
 */

/** A clock with more than this on it is no reason to hurry. */
const PRESSING_MS = 3_600_000;

/** How long before a tournament's hard stop its players see it coming. */
const LAST_STRETCH_MS = 120_000;

/**
 * A call whose countdown starts is a new one, so it sounds again, and reaches a guest who had put it away.
 * @param {Call} call
 */
const keyedByDeadline = (call) => (call.until ? { ...call, key: `${call.key} due` } : call);

/**
 * @param {RoomState} state
 * @param {boolean} sawPlay whether the page has seen this room's game before its end
 * @returns {Call | undefined}
 */
export function callOfRoom(state, sawPlay) {
  const { room } = state;
  const { you, offer, result } = room;
  const name = room.seats[other(you ?? "")]?.name ?? "";
  /** @type {(kind: string, more?: Partial<Call>) => Call} */
  const call = (kind, more) => ({ key: `${room.id} ${room.game} ${room.moves.length} ${kind}`, text: `calls.${kind}`, params: { name }, route: ["r", room.id], ...more });
  if (!you) return room.party ? undefined : call("unseated");
  // A game of days waits in My games until its time is short.
  if (inPlay(room) && room.control?.e.daysPerMove && !(myTurn(room) && deadlineOf(state))) return undefined;
  if (myTurn(room)) return keyedByDeadline(call("turn", { rings: true, until: deadlineOf(state) }));
  const seatUntil = seatDeadlineOf(state);
  if (seatUntil) return call("seat", { rings: true, until: seatUntil });
  if (offer && !you.includes(offer.side)) return call("offer", { rings: true, params: { name, kind: offer.kind } });
  if (result) return sawPlay && !room.party ? call("over", { params: { name, end: endOf(result, you) } }) : undefined;
  return inPlay(room) && !playedIn(room) ? call("begun", { rings: true }) : undefined;
}

/** @param {RoomState} state */
function deadlineOf({ room, clockAt }) {
  const left = room.clock?.firstMoveMs || (room.clock?.running ? room.clock[turnOf(room)] : Infinity);
  return left < PRESSING_MS ? clockAt + left : undefined;
}

/**
 * When someone else in the room may free the guest's seat, which is kept for only so long after a game.
 * @param {RoomState} state
 */
function seatDeadlineOf({ room, presence }) {
  if (!presence || !room.result || room.party || (room.you !== "e" && room.you !== "r")) return undefined;
  const seat = presence.seats[room.you];
  const opposite = presence.seats[other(room.you)];
  const company = presence.watching > 0 || (opposite?.here && !room.seats[other(room.you)]?.bot);
  return seat && !seat.here && company ? presence.at + seat.waitMs : undefined;
}

/**
 * @param {import("../room/state.js").Result} result
 * @param {string} you
 */
function endOf({ winner, reason }, you) {
  if (winner) return you === "er" ? "" : winner === you ? "won" : "lost";
  return reason === "abandoned" ? "calledOff" : "drawn";
}

/**
 * @param {PartyState} state
 * @param {string} shown the room that the page itself shows, if any
 * @returns {Call | undefined}
 */
export function callOfParty(state, shown) {
  const party = state.party.id;
  const me = myself(state);
  const step = nextStepOf(state);
  if (!me || !step) return undefined;
  const game = gameOf(state, me.id);
  /** @type {(label: string, command: object) => NonNullable<Call["buttons"]>[0]} */
  const button = (label, command) => ({ label, party, command });
  const comeBack = button("lobby.do.return", { type: "rest", on: false });
  /** @param {number | undefined} moment on the server's clock */
  const local = (moment) => moment && moment - state.now + state.at;
  const stepCall = keyedByDeadline({ key: `${party} ${step.key} ${game?.id}`, text: `lobby.turn.${step.key}`, params: step.params, until: local(step.deadline) });

  if (step.key === "called") return { ...stepCall, rings: true, buttons: [button("lobby.do.ready", { type: "ready", game: game?.id })] };
  if (step.key === "lastCall") return { ...stepCall, rings: true, buttons: [comeBack] };
  if (step.key === "ready") return stepCall;
  const stop = game?.tournament && state.tournament?.hardStop && state.tournament.state === "running" && local(state.tournament.ends);
  if (stop) return { key: `${party} hardStop ${game.id}`, text: "calls.hardStop", from: stop - LAST_STRETCH_MS, until: stop };
  // Otherwise the game's room speaks for itself.
  if (game) return undefined;
  const challenge = state.you.challenges?.find(({ to }) => to === me.id);
  if (challenge) {
    const member = challenge.from;
    const buttons = [button("lobby.accept", { type: "accept", member }), button("lobby.decline", { type: "decline", member })];
    return { key: `${party} challenge ${challenge.expires}`, text: "lobby.challenged", params: { name: nameOf(state, member) }, until: local(challenge.expires), rings: true, buttons };
  }
  const notice = noticeOf(state);
  const last = state.results.find(({ players }) => players.e === me.id || players.r === me.id);
  if (!notice || (shown && last?.room === shown)) return undefined;
  return me.resting ? { ...notice, buttons: [comeBack] } : { ...notice, route: ["p", party] };
}
