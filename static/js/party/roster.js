// The roster on the lobby's page: a guest who comes back picks their name, and waits for the host.

import { byId, el, setText } from "../dom.js";
import { say, t } from "../text.js";
import { renderKeyed } from "../ui/keyed-list.js";
import { claimStage, namesakeOf, rosterOf } from "./club-state.js";
import { command } from "./commands.js";
import { button, nameNode } from "./elements.js";
import { myself, nameOf } from "./state.js";

/** @import { State } from "./state.js" */

/** With fewer names than this, the eye is quicker than a search. */
const SEARCH_FROM = 30;

const search = /** @type {HTMLInputElement} */ (byId("roster-search"));
const nameField = /** @type {HTMLInputElement} */ (byId("join").querySelector("input"));
/** The guest has said that they are not on the roster, or begun to type a name. */
let isNew = false;

/** @param {State} state */
function showClaim(state) {
  const { claim } = state.you;
  const stage = claimStage(state, performance.now());
  const appears = byId("claim").hidden;
  byId("claim").hidden = !claim;
  if (!claim) return;
  const params = { name: nameOf(state, claim.member), n: claim.id };
  renderKeyed(byId("claim-words"), [{ key: stage, params }], () =>
    el("div", {}, el("h2", {}, ...say(`club.claim.${stage}`, params)), el("p", {}, ...say(`club.detail.${stage}`, params))));
  setText(byId("claim-end"), t(stage === "waiting" ? "club.withdraw" : "club.again"));
  if (appears) byId("claim-words").focus();
}

/**
 * Whoever joins afresh under their old name gets a second entry, without their results.
 * @param {State} state
 */
function showNamesake(state) {
  const member = myself(state) ? undefined : namesakeOf(state, nameField.value);
  byId("namesake").hidden = !member;
  if (!member) return;
  setText(byId("namesake-words"), ...say("club.namesake", { name: member.name }));
  byId("namesake-claim").onclick = () => command("claim", { member: member.id });
}

/**
 * Shows the roster unasked only to a stranger, and only when someone on it has yet to come this evening.
 * @param {State} state
 * @param {boolean} asked the guest has said that they were here before
 */
export function renderRoster(state, asked) {
  const me = myself(state);
  const roster = rosterOf(state);
  const offered = !me && !isNew && roster.some(({ absent }) => absent);
  byId("roster").hidden = !roster.length || !(asked || offered) || Boolean(state.you.claim || state.party.closed || me?.removed);
  byId("new-here").hidden = asked;
  search.hidden = roster.length < SEARCH_FROM && !search.value;
  setText(byId("roster-warning"), ...(me && !me.gone ? say("lobby.holdsPlace", { name: me.name }) : []));
  const found = byId("roster").hidden ? [] : rosterOf(state, search.value).map(({ id, name }) => ({ key: id, name }));
  setText(byId("roster-none"), search.value && !found.length ? t("club.nobody") : "");
  renderKeyed(byId("roster-names"), found, ({ key, name }) => {
    const choice = button("", () => command("claim", { member: key }));
    choice.append(nameNode(name));
    return choice;
  });
  if (state.you.claim || !byId("roster").hidden) byId("join").hidden = true;
  showClaim(state);
  showNamesake(state);
}

/** @param {() => void} redraw */
export function startRoster(redraw) {
  search.oninput = redraw;
  nameField.oninput = () => {
    isNew = true;
    redraw();
  };
  byId("claim-end").onclick = () => command("claim", { on: false });
  byId("new-here").onclick = () => {
    isNew = true;
    redraw();
    nameField.focus();
  };
}
