// The form with which the host picks what to play, and who would be left out of it.

import "../setup.js";
import { byId, properName, setText } from "../dom.js";
import { t } from "../text.js";
import { field, form, followPlan } from "./plan.js";
import { currentMembers, running } from "./state.js";

/** @import { State } from "./state.js" */

/** How many of those who are away are named. */
const MOST_NAMED = 12;

/** @param {State} state */
function showAway(state) {
  const away = currentMembers(state).filter(({ here, resting }) => !here && !resting);
  const names = away.slice(0, MOST_NAMED).flatMap(({ name }, i) => [i ? ", " : " ", properName(name)]);
  const more = away.length > MOST_NAMED ? ` ${t("party.more", { n: away.length - MOST_NAMED })}` : "";
  const words = field("presentOnly").checked ? t("plan.leftOut", { n: away.length }) : t("plan.enteredAway", { n: away.length });
  setText(byId("left-out"), ...(away.length ? [words, ...names, more] : []));
}

/** @param {State} state */
export function showSettings(state) {
  form.hidden = Boolean(running(state) || state.party.closed);
  const friendly = state.games.filter((game) => !game.tournament).length;
  setText(byId("stops"), friendly ? t("plan.stops", { n: friendly }) : "");
  showAway(state);
  field("presentOnly").onchange = () => showAway(state);
  followPlan(state);
}
