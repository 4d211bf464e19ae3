// Puts a party's state into words.

import { t } from "../text.js";
import { formatTime } from "../ui/clock.js";

/** @import { Settings, State, Tournament } from "./state.js" */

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

/** @param {Settings} settings */
function clockWords({ clock }) {
  return clock ? `${Number((clock.initialMs / 60_000).toFixed(2))}+${clock.incrementMs / 1000}` : t("party.noClock");
}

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
function progress({ state, ends, lastCall, round = 0, rounds, bracket = [] }, now) {
  if (state !== "running") return t(`party.state.${state}`);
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
export function summary({ party, tournament }, now) {
  if (party.closed) return t("party.closed");
  if (!tournament) return `${t("party.freePlay")} · ${clockWords(party.settings)}`;
  return `${t(`party.format.${tournament.format}`)} · ${clockWords(tournament)} · ${progress(tournament, now)}`;
}

/**
 * States the tie-breaks.
 * @param {State} state
 */
export function orderWords({ standings, tournament }) {
  if (tournament?.bracket) return t("party.knockoutOrder");
  return t("party.order", { list: standings.order.map((criterion) => t(`party.by.${criterion}`)).join(t("party.then")) });
}
