// Makes the nodes of a board match a position, keeping those that are there.

import { all } from "../dom.js";
import { t } from "../text.js";
import { arrive, leave } from "./animation.js";
import { FACINGS, ROCK, blockedFor, sideOf } from "./position.js";

/** @import { Position, Rules, Shift } from "./position.js" */

/**
 * Adds a node that CSS places on a cell.
 * @param {Element} field
 * @param {string} className
 * @param {string} cell
 */
export function place(field, className, cell) {
  const node = document.createElement("div");
  node.className = className;
  node.dataset.cell = cell;
  return field.appendChild(node);
}

/**
 * Sets a node's piece. Quarter turns add up, so that an animal goes from west
 * to north the short way round.
 * @param {HTMLElement} node
 * @param {string} piece
 */
export function setPiece(node, piece) {
  const old = node.dataset.piece;
  if (old === piece) return;
  node.dataset.piece = piece;
  if (!old || piece === ROCK) return;
  const from = FACINGS.indexOf(old.toUpperCase());
  const turns = Number(node.style.getPropertyValue("--turns") || from);
  const by = ((FACINGS.indexOf(piece.toUpperCase()) - from + 5) % 4) - 1;
  node.style.setProperty("--turns", String(turns + by));
}

/**
 * @param {Element} field
 * @param {Position} position
 * @param {Shift[]} shifts how the pieces got there, if that is known
 * @param {number} sign -1 on a flipped board, else 1
 */
export function renderPieces(field, { cells }, shifts, sign) {
  const nodes = new Map();
  for (const node of all(".piece:not(.leaving, .ghost)", field)) {
    const shift = shifts.find(({ from }) => from === node.dataset.cell);
    const cell = shift ? shift.to : (node.dataset.cell ?? "");
    if (cells[cell] && sideOf(cells[cell]) === sideOf(node.dataset.piece ?? "") && !nodes.has(cell)) nodes.set(cell, node);
    else leave(node, shift?.way ?? "", sign);
  }
  for (const [cell, piece] of Object.entries(cells)) {
    const node = nodes.get(cell) ?? place(field, "piece", cell);
    node.dataset.cell = cell;
    setPiece(node, piece);
    if (!nodes.has(cell)) arrive(node, shifts.find(({ to }) => to === cell)?.way ?? "", sign);
  }
}

/**
 * Replaces the markers of one class.
 * @param {Element} field
 * @param {string} className
 * @param {string[]} cells
 */
export function renderMarkers(field, className, cells) {
  for (const node of all("." + className, field)) node.remove();
  return [...new Set(cells)].map((cell) => place(field, className, cell));
}

/**
 * Leaves a rock that a move has just pushed off lying on the frame.
 * @param {Element} field
 * @param {Shift[]} shifts
 */
export function renderFallen(field, shifts) {
  const fall = shifts.find(({ piece, to }) => piece === ROCK && !to);
  for (const node of renderMarkers(field, "fallen", fall ? [fall.from] : [])) node.dataset.fall = fall?.way;
}

/**
 * @param {Element} field
 * @param {Rules} rules
 * @param {number} ply
 */
export function renderBlocks(field, rules, ply) {
  const n = blockedFor(rules, ply);
  for (const node of renderMarkers(field, "block", n ? (rules.blocked ?? []) : [])) {
    node.textContent = n === Infinity ? t("board.block.always") : t("board.block.plies", { n });
  }
}

/**
 * @param {HTMLElement} reserve
 * @param {Position} position
 */
export function renderReserve(reserve, { cells, withdrawn }) {
  const side = reserve.dataset.side ?? "";
  const n = Math.max(0, 5 - Object.values(cells).filter((piece) => sideOf(piece) === side).length);
  all(".animal", reserve).forEach((slot, i) => slot.classList.toggle("away", i >= n));
  const note = withdrawn.includes(side) ? t("board.spent") : "";
  reserve.dataset.note = note;
  reserve.setAttribute("aria-label", t("board.reserve", { side, n }) + (note && `. ${note}`));
}
