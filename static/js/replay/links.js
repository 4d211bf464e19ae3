// Keeps the page's address, the link to share and the way to the editor on the position shown.

import { byId } from "../dom.js";
import { t } from "../text.js";
import { setQuery } from "../ui/address-bar.js";
import { fillElsewhere } from "../ui/elsewhere.js";
import { copy } from "../ui/share.js";

const field = /** @type {HTMLInputElement} */ (byId("link"));
const analysis = /** @type {HTMLAnchorElement} */ (byId("analyse"));
const editor = /** @type {HTMLAnchorElement} */ (byId("edit"));

/**
 * @param {string} address
 * @param {string} name
 * @param {string | number} value
 */
function withParameter(address, name, value) {
  const url = new URL(address);
  url.searchParams.set(name, String(value));
  return url.href;
}

/**
 * @param {import("../ui/cursor.js").Cursor} cursor the visitor's own moves go with them to the analysis board, and are no part of a link to share
 * @param {string} position
 * @param {string} side the visitor's, in a game from there
 */
export function renderLinks({ ply, line, depth }, position, side) {
  const moves = line.slice(0, depth).map(({ move }) => move).join(" ");
  analysis.search = String(new URLSearchParams({ ply: String(ply), moves }));
  field.value = withParameter(field.value, "ply", ply);
  editor.href = withParameter(withParameter(editor.href, "position", position), "side", side);
  byId("copied").replaceChildren();
  setQuery({ ply: String(ply) });
}

byId("embedding").addEventListener("toggle", () => fillElsewhere(byId("elsewhere")));
byId("copy").addEventListener("click", () => byId("copied").replaceChildren(t(copy(field) ? "replay.copied" : "replay.copyByHand")));
