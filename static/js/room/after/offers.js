// What the result card says and offers, from the room's state alone.

import { other, SIDES } from "../../board/position.js";
import { t } from "../../text.js";
import { formatScore } from "../../ui/clock.js";
import { causeOf, isScored, playerOf } from "../state.js";

/** @import { Room, State } from "../state.js" */
/** @typedef {[key: string, params?: import("../../text.js").Params]} Sentence */

const TOP_LEVEL = 5;

/**
 * The result in a word or two.
 * @param {Room} room
 * @returns {Sentence}
 */
export function headlineOf(room) {
  const winner = room.result?.winner;
  if (!winner) return ["after.noWinner", { reason: causeOf(room.result) }];
  return ["after.won", { who: room.games.at(-1)?.you === winner ? "you" : "", name: playerOf(room, winner) }];
}

/**
 * Who played, with the score of their series for as long as both sit.
 * @param {Room} room
 * @returns {Sentence}
 */
export function seriesOf(room) {
  const [e, r] = SIDES.map((side) => playerOf(room, side));
  const scores = SIDES.map((side) => room.seats[side]?.score ?? 0);
  return isScored(room) ? ["after.series", { e, r, score: scores.map(formatScore).join(" – ") }] : ["room.versus", { e, r }];
}

/**
 * The one thing to do next besides a rematch, if there is one. With no request it is only told.
 * @param {State} state
 * @param {string} name what this guest is called
 * @returns {{words: Sentence, request?: object} | undefined}
 */
export function nextStepOf({ room, presence, watchOnly }, name) {
  const { you, seats, result } = room;
  const queue = presence?.queue ?? [];
  if (room.party || room.oneDevice || !seats.e || !seats.r) return undefined;
  if (!you) {
    if (queue.some(({ id }) => id === room.me)) return { words: ["room.unqueue"], request: { type: "unqueue" } };
    return watchOnly ? undefined : { words: ["room.queue"], request: { type: "queue", name } };
  }
  const [won, level] = [result?.winner === you, seats[other(you)]?.bot];
  const next = queue.find(({ here }) => here);
  if (next) {
    const params = { name: next.name || t("room.spectator") };
    return won && !level ? { words: ["after.isNext", params] } : { words: ["after.giveWay", params], request: { type: "giveWay", side: won ? other(you) : you } };
  }
  return won && level && level < TOP_LEVEL ? { words: ["after.nextLevel", { level: level + 1 }], request: { type: "nextLevel" } } : undefined;
}
