// Reads and writes moves. It knows their shape, not whether they are legal.

/**
 * A move taken apart. A turn has `to` equal to `from`. A push by an animal on
 * the board has neither `to` nor `facing`, since the position holds both.
 * @typedef {object} Move
 * @property {string} from a cell, or RESERVE
 * @property {string} to a cell, RESERVE or ""
 * @property {string} facing "N", "E", "S", "W" or ""
 * @property {boolean} push
 */

/** Stands for the reserve wherever a cell could. */
export const RESERVE = "@";

const SHAPE = /^(?:@([a-e][1-5])([nesw])(x?)|([a-e][1-5])(?:([a-e][1-5])?([nesw])|([@x])))$/;

/**
 * Reads a move in any letter case, with or without spaces.
 * @param {string} text
 * @returns {Move | null} null if the text is no move
 */
export function parseMove(text) {
  const match = SHAPE.exec(text.replace(/\s/g, "").toLowerCase());
  if (!match) return null;
  const [, entry, inward, entryPush, from, to, facing, sign] = match;
  if (entry) return { from: RESERVE, to: entry, facing: inward.toUpperCase(), push: !!entryPush };
  if (sign) return { from, to: sign === RESERVE ? RESERVE : "", facing: "", push: sign === "x" };
  return { from, to: to ?? from, facing: facing.toUpperCase(), push: false };
}

/** @param {Move} move */
export function formatMove({ from, to, facing, push }) {
  return from + (to === from ? "" : to) + facing + (push ? "x" : "");
}
