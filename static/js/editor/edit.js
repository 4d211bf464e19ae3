// What a tap does to a position that is being set up. Nothing here judges the result: the server does.

import { FACINGS, ROCK, animal, formatPosition, opposite, outward, parsePosition, sideOf } from "../board/position.js";

export const EMPTY = "...../...../...../...../..... e - 0";

/**
 * Whether a text has the form of a position, so that a board can draw it.
 * @param {string} text
 */
export const drawable = (text) => /^\s*([.oNESWnesw]{5}\/){4}[.oNESWnesw]{5}(\s+[er](\s+(-|e|r|er)(\s+\d{1,9})?)?)?\s*$/.test(text);

/**
 * A new animal on the edge faces inward, and one that is tapped again turns clockwise.
 * @param {string} text
 * @param {string} cell
 * @param {string} tool a side, ROCK, or anything else to remove
 */
export function tap(text, cell, tool) {
  const position = parsePosition(text);
  const { cells } = position;
  const old = cells[cell];
  if (tool === "e" || tool === "r") {
    const turned = old && sideOf(old) === tool && FACINGS[(FACINGS.indexOf(old.toUpperCase()) + 1) % 4];
    cells[cell] = animal(tool, turned || opposite(outward(cell)));
  } else if (tool === ROCK && old !== ROCK) {
    cells[cell] = ROCK;
  } else {
    delete cells[cell];
  }
  return formatPosition(position);
}

/**
 * @param {string} text
 * @param {string} turn
 */
export const withTurn = (text, turn) => formatPosition({ ...parsePosition(text), turn });

/**
 * The position as a game's first, so that cells which are blocked for some plies count them from it.
 * @param {string} text
 */
export const restarted = (text) => formatPosition({ ...parsePosition(text), ply: 0 });
