// The language and theme switches. Both choices are cookies, so the server gets the next page right at once.

import { byId } from "./dom.js";
import { url } from "./link.js";

const YEAR_SECONDS = 31_536_000;

/**
 * @param {string} name
 * @param {string} value
 */
function choose(name, value) {
  document.cookie = `siam_${name}=${value};path=${url()};max-age=${YEAR_SECONDS};samesite=lax`;
}

const language = /** @type {HTMLSelectElement} */ (byId("language"));
language.onchange = () => {
  choose("lang", language.value);
  location.reload();
};

byId("theme").onclick = () => {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
  choose("theme", root.theme);
};
