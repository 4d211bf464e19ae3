// Keeps the page's address, the link to share and the way to the editor on the position shown.

import { byId } from "../dom.js";
import { t } from "../text.js";

/** Safari refuses more than a few changes of address a second. */
const SETTLE_MS = 350;

const field = /** @type {HTMLInputElement} */ (byId("link"));
const editor = /** @type {HTMLAnchorElement} */ (byId("edit"));
let timer = 0;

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
 * @param {number} ply the visitor's own moves are no part of a link
 * @param {string} position
 */
export function renderLinks(ply, position) {
  field.value = withParameter(field.value, "ply", ply);
  editor.href = withParameter(editor.href, "position", position);
  byId("copied").replaceChildren();
  clearTimeout(timer);
  timer = window.setTimeout(() => history.replaceState(null, "", `?ply=${ply}`), SETTLE_MS);
}

// Plain http has no navigator.clipboard.
byId("copy").addEventListener("click", () => {
  field.focus();
  field.setSelectionRange(0, field.value.length);
  byId("copied").replaceChildren(t(document.execCommand("copy") ? "replay.copied" : "replay.copyByHand"));
});
