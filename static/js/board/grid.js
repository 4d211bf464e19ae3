// The cells that take input: their names, and the lights that show where the
// picked animal can go.

import { all } from "../dom.js";
import { t } from "../text.js";
import { RESERVE } from "./notation.js";
import { animal, blockedFor, parsePosition } from "./position.js";
import { place, setPiece } from "./render.js";
import { describeCell } from "./words.js";

/** @import { Board } from "./board.js" */

/**
 * @param {Board} board
 * @param {string} cell
 * @returns {string} "picked", "dest", "push", "stuck", "own" or ""
 */
function lightOf({ picker, pick: { stage, from } }, cell) {
  if (!picker) return "";
  if (cell === from) return "picked";
  if (from && (stage === "place" || stage === "face") && picker.dests(from).includes(cell)) return "dest";
  const [push] = stage === "place" ? picker.pushes(from ?? "", cell) : [];
  if (push) return push.why ? "stuck" : "push";
  return picker.canPick(cell) ? "own" : "";
}

/** @param {Board} board */
export function renderGrid(board) {
  const { cells, ply } = parsePosition(board.element.dataset.position ?? "");
  const { rules, pick } = board;
  for (const node of all("[data-cell]", board.grid)) {
    const cell = node.dataset.cell ?? "";
    const light = lightOf(board, cell);
    const name = describeCell(cell, cells[cell], rules.blocked?.includes(cell) ? blockedFor(rules, ply) : 0);
    node.dataset.light = light;
    node.setAttribute("aria-selected", String(light === "picked"));
    node.setAttribute("aria-label", light === "dest" || light === "push" ? t("board.cell." + light, { name }) : name);
  }
  for (const reserve of board.reserves) {
    const usable = reserve.dataset.side === board.turn && !!board.picker;
    // An empty reserve stays enabled for its owner: an animal can be dropped on it.
    reserve.toggleAttribute("disabled", !usable);
    reserve.setAttribute("aria-pressed", String(usable && pick.from === RESERVE));
  }
  for (const node of all(".piece:not(.ghost)", board.field)) {
    node.classList.toggle("lifted", node.dataset.cell === pick.from);
  }
  renderGhost(board);
}

/** @param {Board} board */
function renderGhost({ field, turn, pick: { to, facing, push } }) {
  const enters = push?.from === RESERVE;
  const cell = enters ? push.line[0].cell : to;
  let [ghost] = all(".ghost:not(.hinted)", field);
  if (!cell) return ghost?.remove();
  ghost ??= place(field, "piece ghost", cell);
  ghost.dataset.cell = cell;
  ghost.classList.toggle("outside", enters);
  setPiece(ghost, animal(turn, facing ?? push?.facing ?? "N"));
}
