// The form with which the host picks what to play.

import "../setup.js";
import { byId, setText } from "../dom.js";
import { t } from "../text.js";
import { running } from "./state.js";

/** @import { State } from "./state.js" */

/** @param {State} state */
export function showSettings(state) {
  byId("settings").hidden = Boolean(running(state) || state.party.closed);
  const friendly = state.games.filter((game) => !game.tournament).length;
  setText(byId("stops"), friendly ? t("plan.stops", { n: friendly }) : "");
}
