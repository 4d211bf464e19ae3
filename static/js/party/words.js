// Puts a party's state into words.

import { t } from "../text.js";
import { formatTime } from "../ui/clock.js";
import { expectedEnd } from "./expected-end.js";
import { running } from "./state.js";
import { criterionWords } from "./tie-breaks.js";

/** @import { Game, Settings, State, Tournament } from "./state.js" */

/**
 * The time until a moment, such as "0:42".
 * @param {number} moment
 * @param {number} now
 */
export const until = (moment, now) => formatTime(Math.max(0, moment - now + 999), false);

/**
 * What a finished game gave one side.
 * @param {string | undefined} outcome
 * @param {string} side
 */
export const pointsOf = (outcome, side) => (outcome === "draw" ? "½" : outcome === side ? "1" : "0");

/** @param {Pick<Settings, "clock">} settings */
function clockWords({ clock }) {
  return clock ? `${Number((clock.initialMs / 60_000).toFixed(2))}+${clock.incrementMs / 1000}` : t("party.noClock");
}

/**
 * Which game of a two-game tie this is, and "" for any other game.
 * @param {Pick<Game, "leg" | "clock">} game
 */
export const legWords = (game) => (game.leg ? t("party.leg", { n: game.leg, clock: clockWords(game) }) : "");

/**
 * The name of a knockout's round, counted from 1.
 * @param {number} round
 * @param {number} rounds
 */
export const roundName = (round, rounds) => t("party.roundOf", { n: 2 ** (rounds - round + 1) });

/**
 * How far a tournament has come.
 * @param {Tournament} tournament
 * @param {number} now
 */
function progress({ state, early, ends, lastCall, round = 0, rounds, bracket = [] }, now) {
  if (state !== "running") return t(`party.state.${early ? "early" : state}`);
  if (ends) return ends > now ? t("party.timeLeft", { time: until(ends, now) }) : t("party.lastGames");
  if (lastCall) return t("party.lastCall", { time: until(lastCall, now) });
  if (round) return t("party.round", { round, rounds });
  return roundName(bracket.findIndex((ties) => ties.some((tie) => !tie.decided)) + 1, bracket.length);
}

/**
 * One line on what is being played.
 * @param {State} state
 * @param {number} now
 */
export function whatIsOn({ party, tournament }, now) {
  if (party.closed) return t("party.closed");
  if (!tournament) return `${t("party.freePlay")} · ${clockWords(party.settings)}`;
  return `${t(`party.format.${tournament.format}`)} · ${clockWords(tournament)} · ${progress(tournament, now)}`;
}

/**
 * What is being played, and when it should end.
 * @param {State} state
 * @param {number} now
 */
export const summary = (state, now) => [whatIsOn(state, now), expectedEnd(state)].filter(Boolean).join(" · ");

/**
 * What the players of a running tournament should know beyond its summary: how it stops, or that each pairing is two games.
 * @param {State} state
 */
export function terms(state) {
  const tournament = running(state);
  if (tournament?.format === "arena" || tournament?.format === "winnerStays") return t(tournament.hardStop ? "party.hardStop" : "party.softStop");
  return tournament?.games === 2 ? t("party.twoGames") : "";
}

/**
 * States the tie-breaks.
 * @param {State} state
 */
export function orderWords({ standings, tournament }) {
  if (tournament?.bracket) return t(tournament.games === 2 ? "party.twoGameOrder" : "party.knockoutOrder");
  const order = t("party.order", { list: standings.order.map(criterionWords).join(t("party.then")) });
  return tournament?.format === "swiss" ? `${order} ${t("party.byeWorth", { n: tournament.games ?? 1 })}` : order;
}
