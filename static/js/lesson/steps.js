// The lesson's story, one idea a step.

import { applyMove, START } from "../board/position.js";

/**
 * @typedef {object} Step
 * @property {string} name picks its texts in the catalogue
 * @property {string} [position] where it starts; if left out, the game goes on from the step before
 * @property {string[]} marks the cells, or the reserve, to draw the eye to
 * @property {string[]} goals the moves that complete it; a hint shows the first
 * @property {boolean} [refused] whether the goal is a push that can only be tried
 * @property {string} [reply] the rhinos' answer, after which the next step starts by itself.
 *   A step with none ends on its moral.
 */

/** @type {Step[]} */
export const STEPS = [
  { name: "enter", position: START, marks: ["@", "c1"], goals: ["@c1N", "@c1E", "@c1S", "@c1W"], reply: "@e5W" },
  { name: "step", marks: ["c1", "c2"], goals: ["c1c2N"], reply: "e5d5W" },
  { name: "push", marks: ["c2"], goals: ["c2x"], reply: "d5c5S" },
  { name: "blocked", marks: ["c3"], goals: ["c3x"], refused: true },
  { name: "strength", position: "..s../..o../.oNo./..N../..... e - 10", marks: ["c2"], goals: ["c2x"] },
  { name: "withdraw", position: "..o../..N../.oNo./...../W.... e - 12", marks: ["a1"], goals: ["a1@"] },
  { name: "win", position: "..o../..N../.oNo./...../..... e - 12", marks: ["c4"], goals: ["c4x", "c3x"] },
  { name: "gift", position: "..o../..n../.oNo./...../..... e - 12", marks: ["c3"], goals: ["c3x"] },
];

/**
 * Where a step starts for someone who comes back to it: where the story's own moves lead.
 * @param {number} index
 * @returns {string}
 */
export function positionAt(index) {
  const { position } = STEPS[index];
  if (position) return position;
  const { goals, reply = "" } = STEPS[index - 1];
  return applyMove(applyMove(positionAt(index - 1), goals[0]), reply);
}
