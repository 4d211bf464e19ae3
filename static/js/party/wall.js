// The wall: a party on a projector.

import { byId, el, setText } from "../dom.js";
import { t } from "../text.js";
import { keepAwake } from "../ui/wake-lock.js";
import { renderKeyed } from "../ui/keyed-list.js";
import { followAddress } from "./address.js";
import { followParty } from "./connection.js";
import { expectedEnd } from "./expected-end.js";
import { animalIcon, nameNode } from "./elements.js";
import { showPodium } from "./standings.js";
import { currentMembers, hasPodium, serverTime } from "./state.js";
import { showSide } from "./wall-side.js";
import { drawTiles, updateTiles } from "./wall-tiles.js";
import { terms, whatIsOn } from "./words.js";

/** @import { State } from "./state.js" */

/** As many names as can be read at once. The latest comers are the ones who look for theirs. */
const CROWD_SHOWN = 64;
const CROWD_SIZES = [2.6, 2.2, 1.8, 1.6, 1.4, 1.2, 1];
/** How much of the stage's height the heading leaves them. */
const CROWD_SHARE = 0.8;

/** @param {State} state */
function showCrowd(state) {
  const crowd = currentMembers(state);
  const { closed } = state.party;
  setText(byId("gathering-heading"), closed ? t("party.closed") : t("wall.crowd", { n: crowd.length }));
  renderKeyed(byId("crowd"), crowd.slice(-CROWD_SHOWN).map(({ id, name }) => ({ key: id, name })), ({ key, name }) =>
    el("li", {}, animalIcon(key % 2 ? "e" : "r"), nameNode(name)));
  fitCrowd();
}

let fitted = "";

/** Gives the names the largest size at which they all fit. */
function fitCrowd() {
  const [frame, list] = [byId("gathering"), byId("crowd")];
  const wanted = `${frame.clientWidth} ${list.textContent}`;
  if (wanted === fitted) return;
  fitted = wanted;
  for (const size of CROWD_SIZES) {
    list.style.fontSize = `${size}rem`;
    if (list.offsetHeight <= frame.clientHeight * CROWD_SHARE) break;
  }
}

/**
 * @param {State} state
 * @param {number} now
 */
function draw(state, now) {
  const scene = updateTiles(state, now) ? "tiles" : hasPodium(state) ? "podium" : "gathering";
  document.body.dataset.scene = scene;
  for (const id of ["tiles", "podium", "gathering"]) byId(id).hidden = id !== scene;
  setText(byId("summary"), whatIsOn(state, serverTime(state, now)), el("small", {}, expectedEnd(state)));
  setText(byId("terms"), terms(state));
  byId("invitation").hidden = Boolean(state.party.closed);
  showSide(state);
  if (scene === "tiles") drawTiles(state, now);
  else if (scene === "podium") showPodium(byId("podium"), state);
  else showCrowd(state);
}

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").onclick = () => document.documentElement.requestFullscreen().catch(() => undefined);
void keepAwake("wall", true);

// Nearly all of the wall moves with time, so every tick draws it whole.
followParty({ tick: draw, boards: "boards" });
followAddress(byId("qr"), ({ short, named, offline }) => {
  const path = short.indexOf("/");
  setText(byId("address"), short.slice(0, path), el("wbr"), short.slice(path));
  setText(byId("named"), named ?? "");
  byId("offline").hidden = !offline;
});
