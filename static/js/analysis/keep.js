// The ways out of an analysis: a link to the line shown, its record as a file or a saved game, and the editor.

import { api } from "../api.js";
import { START } from "../board/position.js";
import { byId, el } from "../dom.js";
import { t } from "../text.js";
import { setQuery } from "../ui/address-bar.js";
import { copy } from "../ui/share.js";
import { pathTo, toList } from "./tree.js";

/** @import { Page } from "./main.js" */
/** @import { Study } from "./study.js" */

/** More moves than this would make an address too long for some proxies. */
const LINKED_MOVES = 400;

const link = /** @type {HTMLInputElement} */ (byId("link"));
const editor = /** @type {HTMLAnchorElement} */ (byId("edit"));
/** The visitor's side, if they played the game. */
const side = new URLSearchParams(editor.search).get("side");

/**
 * @param {Page} page
 * @param {Study} study
 */
export function renderLinks(page, { root, at }) {
  const line = pathTo(at).map(({ move }) => move);
  const leaves = line.findIndex((move, i) => move !== page.moves[i]);
  const ply = leaves < 0 ? line.length : leaves;
  const start = page.game ? { ply: String(ply) } : { position: root.position === START ? "" : root.position, rules: page.rulesText };
  const fields = Object.entries({ ...start, moves: line.slice(ply, ply + LINKED_MOVES).join(" ") });
  const query = Object.fromEntries(fields.filter(([, value]) => value));
  setQuery(query);
  link.value = `${page.address}?${new URLSearchParams(query)}`.replace(/\?$/, "");
  editor.search = String(new URLSearchParams({ position: at.position, rules: page.rulesText, ...(side && { side }) }));
  if (line.length > ply + LINKED_MOVES) link.value = new URL(editor.href.replace("/editor?", "/analysis?"), page.address).href;
}

/**
 * @param {Page} page
 * @param {Study} study
 */
export function listenToKeep(page, study) {
  let writing = false;
  /** @param {(written: {record: string, file: string}) => void} use */
  const withRecord = (use) => async () => {
    if (writing) return;
    writing = true;
    byId("kept").replaceChildren();
    const nodes = toList(study.root).map(({ parent, move, comment }) => ({ parent, move, comment }));
    const route = page.game ? ["rooms", ...page.game, "record"] : ["record"];
    try {
      use(await api(route, { position: study.root.position, rules: page.rules, nodes }));
    } catch (error) {
      byId("kept").replaceChildren(/** @type {Error} */ (error).message);
    }
    writing = false;
  };
  const form = /** @type {HTMLFormElement} */ (byId("keep"));
  const field = /** @type {HTMLInputElement} */ (byId("record"));
  const save = (/** @type {{record: string}} */ { record }) => {
    field.value = record;
    form.requestSubmit();
  };
  // Enter in the link's field would send the form, with no record or an old one.
  link.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  byId("copy").addEventListener("click", () => byId("kept").replaceChildren(t(copy(link) ? "replay.copied" : "replay.copyByHand")));
  byId("download").addEventListener("click", withRecord(download));
  byId("save").addEventListener("click", withRecord(save));
}

/** @param {{record: string, file: string}} written */
function download({ record, file }) {
  const href = URL.createObjectURL(new Blob([record], { type: "text/vnd.siam" }));
  el("a", { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
