// Keeps the page's address a link to what it shows, which also outlasts a reload.

/** Safari refuses more than a few changes of address a second. */
const SETTLE_MS = 350;

let timer = 0;

/** @param {Record<string, string>} query replaces the address's own */
export function setQuery(query) {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `?${new URLSearchParams(query)}`), SETTLE_MS);
}
