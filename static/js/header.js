// What every page with a header has. Of the language and theme switches, both choices are cookies, so the server gets the next page right at once.

import { byId, recall } from "./dom.js";
import { asset, url } from "./link.js";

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

// A page that was made before its guest sat down or joined a party lacks the script that calls them back.
// Its address is computed, which keeps a page's bundle from being split for the modules that they share.
const listenForCalls = () => recall("engaged") && import(asset("js/calls/main.js")).catch(() => {});
addEventListener("storage", ({ key }) => key === "siam.engaged" && listenForCalls());
addEventListener("pageshow", ({ persisted }) => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (persisted || arrival?.type === "back_forward") void listenForCalls();
});
