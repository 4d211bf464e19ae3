// Brings pieces over the edge of the board and takes them off it. Moves between
// cells and a rock's tumble are in board.css. The nodes are in their final state
// before anything here runs, so no animation holds up input.

import { ROCK, stepOf } from "./position.js";

/** @param {HTMLElement} node */
const isStill = (node) => !node.animate || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * @param {string} way a facing, or "" for no movement
 * @param {number} cells how far; negative on a flipped board
 */
function offset(way, cells) {
  const [east, north] = way ? stepOf(way) : [0, 0];
  return `translate(${east * cells * 100}%, ${-north * cells * 100}%)`;
}

/**
 * @param {HTMLElement} node
 * @param {string} way the facing in which it travels, or "" to fade in
 * @param {number} sign -1 on a flipped board, else 1
 */
export function arrive(node, way, sign) {
  if (isStill(node)) return;
  node.animate([{ transform: offset(way, -0.6 * sign), opacity: 0 }, {}], { duration: 240, easing: "ease-out" });
}

/**
 * Removes a piece. A rock goes at once, since its tumble is the fallen rock's to show.
 * @param {HTMLElement} node
 * @param {string} way the facing in which it travels, or "" to go at once
 * @param {number} sign -1 on a flipped board, else 1
 */
export function leave(node, way, sign) {
  if (!way || node.dataset.piece === ROCK || isStill(node)) return node.remove();
  node.classList.add("leaving");
  const animation = node.animate([{}, { transform: `${offset(way, 0.7 * sign)} scale(0.6)`, opacity: 0 }], { duration: 280, fill: "forwards" });
  animation.onfinish = animation.oncancel = () => node.remove();
}
