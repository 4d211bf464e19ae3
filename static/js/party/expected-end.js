// Says when the running tournament is expected to end.

import { t } from "../text.js";
import { skew, timeOfDay } from "./time-of-day.js";

/** @import { State } from "./state.js" */

/**
 * A few words, or "" if no tournament runs.
 * @param {State} state
 */
export function expectedEnd(state) {
  const { endsBy, leftMs } = state.forecast ?? {};
  if (endsBy) return t("party.endsBy", { time: timeOfDay(endsBy - skew(state)) });
  return leftMs ? t("party.leftToPlay", { n: Math.round(leftMs / 60_000) }) : "";
}
