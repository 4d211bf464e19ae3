// Brings pieces over the edge of the board and takes them off it. Moves between
// cells are CSS transitions. The nodes are in their final state before anything
// here runs, so an animation never holds up input.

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
 * Removes a piece. A rock teeters on the frame, then tumbles.
 * @param {HTMLElement} node
 * @param {string} way the facing in which it travels, or "" to go at once
 * @param {number} sign -1 on a flipped board, else 1
 */
export function leave(node, way, sign) {
  if (!way || isStill(node)) return node.remove();
  node.classList.add("leaving");
  const isRock = node.dataset.piece === ROCK;
  const frames = isRock
    ? [
        {},
        { transform: `${offset(way, 0.45 * sign)} rotate(12deg)`, offset: 0.2 },
        { transform: `${offset(way, 0.5 * sign)} rotate(-10deg) scale(0.9)`, opacity: 1, offset: 0.45 },
        { transform: `${offset(way, 0.75 * sign)} rotate(220deg) scale(0.15)`, opacity: 0 },
      ]
    : [{}, { transform: `${offset(way, 0.7 * sign)} scale(0.6)`, opacity: 0 }];
  const animation = node.animate(frames, { duration: isRock ? 1100 : 280, fill: "forwards" });
  animation.onfinish = animation.oncancel = () => node.remove();
}
