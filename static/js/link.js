// Builds every URL that a script uses. This file is served as BASE/s/HASH/js/link.js, which tells it the base.

const base = new URL("../../..", import.meta.url).pathname;

/**
 * The address of a route, from its segments. With none, it is the home page.
 * @param {...(string | number)} segments
 */
export function url(...segments) {
  return base + segments.map(encodeURIComponent).join("/");
}

/**
 * The address of a WebSocket route.
 * @param {...string} segments
 */
export function socketUrl(...segments) {
  return location.origin.replace("http", "ws") + url(...segments);
}

/**
 * The address of a static file, such as "art/icon.svg".
 * @param {string} name
 */
export function asset(name) {
  return new URL(`../${name}`, import.meta.url).pathname;
}
