// Why a move in a puzzle is wrong, in words.

import { ROCK, parsePosition, shiftsOf } from "../board/position.js";
import { t } from "../text.js";

/** @typedef {{kind: string, in?: number}} Flaw */

/**
 * Whether the reply has to do with the move, and so is worth showing.
 * @param {Flaw} flaw
 */
export const refutes = ({ kind }) => kind === "loses" || kind === "parried";

/**
 * @param {Flaw} flaw
 * @param {{position: string, move: string, reply?: string}} attempt with the position before the move
 */
export function describeFlaw({ kind, in: n }, { position, move, reply }) {
  const side = parsePosition(position).turn;
  if (kind === "gaveAway") return t("puzzle.gaveAway", { side });
  if (kind === "loses") return t("puzzle.loses", { move, reply, side, n });
  return kind === "parried" ? t("puzzle.refuted", { move, reply, n }) : t("puzzle.slow", { move });
}

/**
 * Where the animal that wins by a push stands after it.
 * @param {string} position
 * @param {string} push
 */
export function winnerCell(position, push) {
  const facing = shiftsOf(parsePosition(position), push).filter(({ piece, way }) => piece !== ROCK && piece.toUpperCase() === way);
  return facing[facing.length - 1].to;
}
