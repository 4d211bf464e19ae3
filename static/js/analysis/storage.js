// Keeps an analysis for as long as its tab, so that it outlasts a reload and Back.

/** @import { Saved } from "./study.js" */

/**
 * @param {string} name
 * @returns {Saved | undefined}
 */
export function load(name) {
  try {
    const saved = JSON.parse(sessionStorage.getItem(`siam.analysis ${name}`) ?? "");
    return saved.nodes[0].position ? saved : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {Saved} saved
 * @returns {boolean} false if the browser forbids storage, or has no room
 */
export function store(name, saved) {
  try {
    sessionStorage.setItem(`siam.analysis ${name}`, JSON.stringify(saved));
    return true;
  } catch {
    return false;
  }
}

/** Whether the visitor has come back to this page, rather than followed a link to it. */
export function cameBack() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type === "reload" || visit?.type === "back_forward";
}
