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
const CROWD_SIZES = [2.6, 2.2, 1.8, 1.6, 1.4, 1.2, 1];
/** How much of the stage's height the heading leaves them. */
const CROWD_SHARE = 0.8;

function showCrowd() {
  const crowd = staying(state);
  const { closed } = state.party;
  setText(byId("gathering-heading"), closed ? t("party.closed") : t("wall.crowd", { n: crowd.length }));
  keep(byId("crowd"), crowd.slice(-CROWD_SHOWN).map(({ id, name }) => ({ key: id, name })), ({ key, name }) =>
    el("li", {}, animal(key % 2 ? "e" : "r"), nameNode(name)));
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
