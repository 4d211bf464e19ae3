// The guests who ask for a member's place, for a host to approve or decline.

import { byId, el, setText } from "../dom.js";
import { say, t } from "../text.js";
import { openClaims, untilLapse } from "./club-state.js";
import { command } from "./commands.js";
import { currentState } from "./connection.js";
import { confirmFirst } from "./dialogs.js";
import { button, nameNode, renderCardList } from "./elements.js";

/** @import { State } from "./state.js" */
/** @typedef {ReturnType<typeof openClaims>[number]} ClaimItem */

let lapseTimer = 0;
/** The claims whose answer is on its way, so that a second tap sends none. @type {Set<number>} */
const answering = new Set();

/**
 * @param {number} claim
 * @param {boolean} on
 */
async function answer(claim, on) {
  if (answering.has(claim)) return undefined;
  answering.add(claim);
  const done = await command("approve", { claim, on });
  if (!done) answering.delete(claim);
  return done;
}

/** @param {ClaimItem} item */
function claimRow({ key, name, warnings, other }) {
  const approve = () =>
    warnings.includes("here") ? confirmFirst(t("club.approveAnyway"), say("club.hereWhy", { name }), () => answer(key, true)) : answer(key, true);
  return el("li", {},
    el("div", { className: "person" }, nameNode(name), el("p", { className: "soft" }, t("club.number", { n: key })),
      ...warnings.map((warning) => el("p", { className: "warning" }, ...say(`club.warning.${warning}`, { name, other })))),
    button(t("club.decline"), () => answer(key, false), "decline"),
    button(t("club.approve"), approve, warnings.length ? "approve" : "approve primary"));
}

/**
 * @param {State} state
 * @param {(state: State) => void} redraw draws the page again when a claim lapses
 */
export function renderClaims(state, redraw) {
  const claims = openClaims(state, performance.now());
  renderCardList("claims", claims, claimRow);
  setText(byId("claims-news"), claims.length ? t("club.claimsNews", { n: claims.length }) : "");
  const plain = claims.filter(({ warnings }) => !warnings.length);
  byId("approve-all").hidden = plain.length < 2;
  setText(byId("approve-all"), t(plain.length === claims.length ? "club.approveAll" : "club.approvePlain", { n: plain.length }));
  byId("approve-all").onclick = () => plain.forEach(({ key }) => void answer(key, true));

  clearTimeout(lapseTimer);
  const wait = untilLapse(state, performance.now());
  if (wait < Infinity) lapseTimer = setTimeout(() => redraw(currentState()), wait + 1);
}
