// The wall: a party on a projector.

import { byId, el, setText } from "../dom.js";
import { t } from "../text.js";
import { followAddress } from "./address.js";
import { follow, serverNow, state } from "./feed.js";
import { animal, keep, nameNode } from "./nodes.js";
import { hasPodium, staying } from "./state.js";
import { showPodium } from "./tables.js";
import { drawTiles, hearBoards, updateTiles } from "./tiles.js";
import { showSide } from "./wall-side.js";
import { summary } from "./words.js";

/** As many names as can be read at once. The latest comers are the ones who look for theirs. */
const CROWD_SHOWN = 64;

function showCrowd() {
  const crowd = staying(state);
  const { closed } = state.party;
  setText(byId("gathering-heading"), closed ? t("party.closed") : t("wall.crowd", { n: crowd.length }));
  byId("crowd").dataset.size = crowd.length > 36 ? "large" : crowd.length > 12 ? "medium" : "small";
  keep(byId("crowd"), crowd.slice(-CROWD_SHOWN).map(({ id, name }) => ({ key: id, name })), ({ key, name }) =>
    el("li", {}, animal(key % 2 ? "e" : "r"), nameNode(name)));
}

function draw() {
  const scene = updateTiles() ? "tiles" : hasPodium(state) ? "podium" : "gathering";
  document.body.dataset.scene = scene;
  for (const id of ["tiles", "podium", "gathering"]) byId(id).hidden = id !== scene;
  setText(byId("summary"), summary(state, serverNow()));
  showSide();
  if (scene === "tiles") drawTiles();
  else if (scene === "podium") showPodium(byId("podium"), state);
  else showCrowd();
}

/** Keeps the screen on, where the browser lets a page. */
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => undefined);
}

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").onclick = () => document.documentElement.requestFullscreen().catch(() => undefined);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

// Nearly all of the wall moves with time, so every tick draws it whole.
follow({ tick: draw, onBoards: hearBoards });
followAddress(byId("qr"), ({ short, named, offline }) => {
  const path = short.indexOf("/");
  setText(byId("address"), short.slice(0, path), el("wbr"), short.slice(path));
  setText(byId("named"), named ?? "");
  byId("offline").hidden = !offline;
});
