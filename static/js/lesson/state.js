// The lesson's one state object, and the pure function that applies what happens to it.

import { STEPS } from "./steps.js";

/**
 * @typedef {object} State
 * @property {number} index of the current step
 * @property {{position: string, last: string}} scene where it starts
 * @property {boolean} passed
 */

/** @type {State} */
export const UNBEGUN = { index: -1, scene: { position: "", last: "" }, passed: false };

/**
 * @param {State} state
 * @param {{type: "passed"} | {type: "next", position: string, last: string}} what "next" has the position that the step left
 * @returns {State}
 */
export function apply(state, what) {
  if (what.type === "passed") return { ...state, passed: true };
  const index = state.index + 1;
  const { position } = STEPS[index];
  return { index, scene: position ? { position, last: "" } : { position: what.position, last: what.last }, passed: false };
}
