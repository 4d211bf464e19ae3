// Cells, moves and pushes in the reader's language.

import { el } from "../dom.js";
import { t } from "../text.js";
import { ROCK, parsePosition, shiftsOf, sideOf } from "./position.js";

/** @import { Push } from "./picker.js" */

/**
 * A sentence as nodes, with its cells and moves kept from a browser's translator.
 * @param {string} sentence
 */
export const keepNotation = (sentence) =>
  sentence.split(/(@?\b(?:[a-e][1-5]){1,2}[NESW]?[x@]?)/).map((part, i) => (i % 2 ? el("span", { translate: false }, part) : part)).filter(Boolean);

/** @param {string} facing */
export const facingName = (facing) => t("board.facing", { facing: facing.toUpperCase() });

/**
 * @param {string} cell
 * @param {string | undefined} piece
 * @param {number} blocked the plies for which the cell stays blocked
 */
export function describeCell(cell, piece, blocked) {
  if (piece === ROCK) return t("board.cell.rock", { cell });
  if (piece) return t("board.cell.animal", { cell, side: sideOf(piece), facing: facingName(piece) });
  if (blocked === Infinity) return t("board.cell.walled", { cell });
  return blocked ? t("board.cell.blocked", { cell, n: blocked }) : t("board.cell.empty", { cell });
}

/**
 * @param {string} before the position that the move is played in
 * @param {string} move
 */
export function describeMove(before, move) {
  const [mover, ...line] = shiftsOf(parsePosition(before), move);
  if (!mover) return move;
  const { from, to, piece } = mover;
  const params = { from, to, side: sideOf(piece), facing: facingName(piece), n: line.length };
  if (!line.length) {
    const action = !from ? "enter" : !to ? "withdraw" : from === to ? "turn" : "step";
    return t("board.move." + action, params);
  }
  const push = t(from ? "board.move.push" : "board.move.entryPush", params);
  const fallen = line.find((shift) => !shift.to);
  return fallen ? `${push} ${t("board.move.fell", { side: sideOf(fallen.piece) || ROCK })}` : push;
}

/** @param {Push} push */
export const describeTally = ({ strength, rocks }) => t("board.push.tally", { strength: String(strength).replace("-", "−"), n: rocks });

/**
 * Says what a legal push would bring about, or "" if the line only moves.
 * @param {Push} push
 */
export function describeOutcome({ why, winner, side, falls, line }) {
  if (why || !falls) return "";
  if (winner) return winner === side ? t("board.push.wins") : t("board.push.loses", { winner });
  return t("board.push.drops", { side: sideOf(line[line.length - 1].piece) });
}
