// The server's remarks on a game, in words and as marks on a board. It needs the texts of the area "commentary".
//
// A page keeps a list: `remarks = applyCommentary(remarks, message)` for each "commentary" message.
// It then calls `showCommentary(node, board, {remarks, names, short})` whenever its board or its clocks change.

import { Sketch } from "../board/sketch.js";
import { all, setText } from "../dom.js";
import { say, t } from "../text.js";
import { LOW_MS, timeLeft } from "./clock.js";

/** @import { Side } from "../board/position.js" */
/** @import { BoardView } from "../board/view.js" */

/**
 * @typedef {{key: string, side: Side, in?: number, cell?: string, pusher?: string, facing?: string, nearest?: string}} Claim
 * @typedef {{moves: number, position: string, past?: Claim, next?: Claim}} Remark
 * @typedef {Partial<Record<Side, string>>} Names
 */

/** What is not worth telling when a win or a flag is near. */
const MINOR = ["ejected", "edged", "pushed", "held"];

/**
 * @param {Remark[] | undefined} remarks
 * @param {{keep: number, remarks: Remark[]}} message
 */
export const applyCommentary = (remarks, message) => [...(remarks ?? []).filter(({ moves }) => moves <= message.keep), ...message.remarks];

/**
 * The remark on the move that led to a position. A position holds its ply, so no other move's remark fits it.
 * @param {Remark[] | undefined} remarks
 * @param {string} position
 */
export const remarkAt = (remarks, position) => remarks?.find((remark) => remark.position === position);

/**
 * A remark without what would help a player, for a screen that the players can see.
 * @param {Remark} remark
 * @returns {Remark}
 */
export function hindsightOf({ moves, position, past }) {
  if (past?.key === "turned") return { moves, position, past: { key: "parried", side: past.side } };
  return { moves, position, past: past?.key === "missed" ? undefined : past };
}

/**
 * The side whose running clock is nearly out, if there is one.
 * @param {import("./clock.js").Clock | undefined} clock
 * @param {number} elapsedMs since the clock was true
 */
export function hurried(clock, elapsedMs) {
  return clock?.running && timeLeft(clock, clock.running, elapsedMs) < LOW_MS ? clock.running : undefined;
}

/**
 * The claims that make up the line: two at most, so that it stays short.
 * @param {Remark | undefined} remark
 * @param {Side} [short] the side that is short of time
 * @returns {Claim[]}
 */
export function claimsOf(remark, short) {
  const { past, next } = remark ?? {};
  const claims = (next || short) && MINOR.includes(past?.key ?? "") ? [next] : [past, next];
  return [...claims, short && { key: "hurried", side: short }].flatMap((claim) => claim ?? []).slice(-2);
}

/**
 * Puts claims into words. Two about the same side share their subject, with which every text begins.
 * Players who have no names, or the same one, go by their sides.
 * @template Part
 * @param {Claim[]} claims
 * @param {Names} names
 * @param {(key: string, params: import("../text.js").Params) => (string | Part)[]} write
 */
export function phrase(claims, names, write) {
  return claims.flatMap(({ key, side, in: n, cell }, i) => {
    const name = (names.e !== names.r && names[side]) || t("commentary.side", { side });
    const [joined, goesOn] = [i - 1, i + 1].map((beside) => claims[beside]?.side === side);
    const parts = write(`commentary.${key}`, { name: joined ? "" : name, side, n, cell, claims: claims.length });
    if (goesOn) parts.push(String(parts.pop()).replace(/\.$/, t("commentary.and")));
    return i && !joined ? [" ", ...parts] : parts;
  });
}

/**
 * The line as nodes.
 * @param {Claim[]} claims
 * @param {Names} names
 */
export const wordsOf = (claims, names) => phrase(claims, names, say);

/**
 * Marks what a remark speaks of: the push that would drop a rock and the animal that would win by it, or else one cell.
 * @param {BoardView} board
 * @param {Remark | undefined} remark
 */
export function markRemark({ element, flipped }, remark) {
  const claim = claimsOf(remark).filter(({ cell }) => cell).pop();
  const drawn = JSON.stringify(claim?.cell && [claim, flipped]) ?? "";
  if (drawn === (element.dataset.remark ?? "")) return;
  element.dataset.remark = drawn;
  const layer = all(".board-remark", element)[0] ?? element.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
  for (const [name, value] of [["class", "board-remark"], ["viewBox", "-25 -25 550 550"], ["aria-hidden", "true"]]) layer.setAttribute(name, value);
  const sketch = new Sketch(layer, flipped);
  const { side = "e", cell, pusher, facing, nearest } = claim ?? {};
  if (!cell || cell === "@") return;
  if (!pusher || !nearest) return sketch.ring(side, cell);
  // An animal that enters to drop a rock pushes a whole row.
  const tail = pusher === "@" ? sketch.point(cell, facing, -468) : sketch.point(pusher, facing, 30);
  sketch.arrow(side, tail, sketch.point(cell, facing, 56), 6);
  if (nearest !== "@") sketch.ring(side, nearest);
}

/**
 * Writes the line for the position that a board shows, and marks the board. It costs little when nothing has changed.
 * @param {HTMLElement} node
 * @param {BoardView} board
 * @param {object} game
 * @param {Remark[]} [game.remarks]
 * @param {Names} game.names
 * @param {Side} [game.short] from `hurried`, while the board is live
 * @param {boolean} [game.ended] the game ended in this position, so nothing comes next
 */
export function showCommentary(node, board, { remarks, names, short, ended }) {
  const found = remarkAt(remarks, board.position);
  const remark = found && ended ? { ...found, next: undefined } : found;
  setText(node, ...wordsOf(claimsOf(remark, short), names));
  markRemark(board, remark);
}
