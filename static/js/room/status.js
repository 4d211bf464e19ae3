// The one line that says what is happening.

import { other } from "../board/position.js";
import { t } from "../text.js";
import { absence, causeOf, inPlay, myTurn, newsOf, playedIn, playerOf, turnOf } from "./state.js";

/** A move that is confirmed sooner than this is not worth a word. */
const SLOW_MS = 400;
/** A longer wait is told by its end, and not counted down. */
export const LONG_WAIT_MS = 3_600_000;

/** @typedef {[key: string, params?: import("../text.js").Params]} Sentence */

/**
 * @param {import("./state.js").Room} room
 * @param {import("../board/position.js").Side} side
 */
export function nameOf(room, side) {
  const seat = room.seats[side];
  if (!seat) return t("room.freeSeat");
  // A party gives each of its computers a name.
  if (seat.bot && !room.party) return t("room.computer");
  return side === "r" && seat.name && seat.name === room.seats.e?.name ? `${seat.name} (2)` : seat.name;
}

/**
 * The day and time at the end of a wait, such as "Mon 9:15".
 * @param {number} ms
 */
export const whenAfter = (ms) => new Date(Date.now() + ms).toLocaleString(globalThis.document?.documentElement.lang, { weekday: "short", hour: "numeric", minute: "numeric" });

/**
 * Whether the opponent has been gone long enough to lose a game that has begun.
 * @param {import("./state.js").State} state
 * @param {number} now
 */
export function claimable(state, now) {
  const { room } = state;
  return Boolean(room.you) && inPlay(room) && playedIn(room) > 0 && absence(state, other(room.you ?? ""), now) === 0;
}

/**
 * @param {import("./state.js").State} state
 * @param {number} now
 * @returns {Sentence}
 */
export function statusOf(state, now) {
  const { room, pending } = state;
  const { you, offer, result } = room;
  if (state.link === "gone") return ["room.gone"];
  if (state.link === "offline") return [pending ? "room.unsent" : "net.reconnecting"];
  if (state.whatIf) return [(state.whatIf.news ?? newsOf(room)) === newsOf(room) ? "room.exploring" : "room.exploringBehind"];
  if (state.rewound !== undefined) return ["room.rewound", { n: state.rewound, total: room.moves.length }];
  if (state.opening !== undefined) return ["room.opening"];
  if (result) return resultOf(room, result);
  if (!inPlay(room) && you && state.presence?.learning) return ["room.friendLearning"];
  if (!inPlay(room)) return you || state.watchOnly ? ["room.waitingForPlayer"] : ["room.seatFree"];
  if (pending && now - pending.at > SLOW_MS) return ["room.sending"];
  if (claimable(state, now)) return ["room.left", { name: nameOf(room, other(you ?? "")) }];
  if (you && offer) return [you.includes(offer.side) ? "room.offered" : "room.offers", { kind: offer.kind, name: nameOf(room, offer.side) }];
  const wait = (you && absence(state, other(you), now)) || 0;
  if (wait > LONG_WAIT_MS && !myTurn(room) && !room.control?.e.daysPerMove) return ["room.awaited", { name: nameOf(room, other(you ?? "")), when: whenAfter(wait) }];
  if (room.paused) return ["room.paused"];
  if (room.clock?.held) return ["room.clocksHeld"];
  if (!myTurn(room) && now - state.clockAt < (room.clock?.startsInMs ?? 0)) return ["room.clockWaits", { name: nameOf(room, turnOf(room)) }];
  if (myTurn(room) && you !== "er") return [room.clock?.firstMoveMs ? "room.yourFirstMove" : "room.yourMove"];
  if (state.presence?.seats[turnOf(room)]?.learning) return ["room.learning", { name: nameOf(room, turnOf(room)) }];
  return [you && you !== "er" ? "room.waitingFor" : "room.toMove", { name: nameOf(room, turnOf(room)) }];
}

/**
 * @param {import("./state.js").Room} room
 * @param {import("./state.js").Result} result
 * @returns {Sentence}
 */
function resultOf(room, result) {
  const { winner } = result;
  const cause = causeOf(result);
  if (!winner) return ["room.drawn", { reason: cause }];
  // Someone who lets a party's deadline for the first move run out may well be looking at the page.
  const reason = room.party && cause === "abandoned" && playedIn(room) < 2 && turnOf(room) !== winner ? "unmoved" : cause;
  return ["room.won", { who: room.games.at(-1)?.you === winner ? "you" : "", name: playerOf(room, winner), side: winner, reason }];
}
