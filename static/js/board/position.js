// Positions as text and as data, and the geometry of a move. Nothing here
// judges a move: the rules live on the server.

import { RESERVE, parseMove } from "./notation.js";

/**
 * @typedef {object} Position
 * @property {Record<string, string>} cells the letter on each occupied cell
 * @property {string} turn "e" or "r"
 * @property {string} withdrawn "-", "e", "r" or "er"
 * @property {number} ply
 */

/** @typedef {"e" | "r"} Side */
/** @typedef {{blocked?: string[], blockedPlies?: number, oneExit?: boolean, entryPush?: boolean}} Rules */

/**
 * One piece's part in a move.
 * @typedef {object} Shift
 * @property {string} from a cell, or "" for a piece that comes onto the board
 * @property {string} to a cell, or "" for a piece that leaves it
 * @property {string} piece its letter afterwards
 * @property {string} way the facing in which it crosses the edge or is pushed, else ""
 */

export const START = "...../...../.ooo./...../..... e - 0";
export const ROCK = "o";
/** @type {Side[]} */
export const SIDES = ["e", "r"];
/** The facings, clockwise. */
export const FACINGS = "NESW";

const FILES = "abcde";

/**
 * @param {number} file from 0
 * @param {number} rank from 0
 * @returns {string} the cell, or "" off the board
 */
export const cellAt = (file, rank) => (FILES[file] && rank >= 0 && rank < 5 ? FILES[file] + (rank + 1) : "");

/** @param {string} side @returns {Side} */
export const other = (side) => (side === "e" ? "r" : "e");

/** @param {string} cell */
export const coordinates = (cell) => [FILES.indexOf(cell[0]), Number(cell[1]) - 1];

/**
 * @param {string} facing
 * @returns {number[]} one step that way, in files and ranks
 */
export const stepOf = (facing) => [[0, 1], [1, 0], [0, -1], [-1, 0]][FACINGS.indexOf(facing)];

/** @param {string} facing */
export const opposite = (facing) => FACINGS[(FACINGS.indexOf(facing) + 2) % 4];

/**
 * @param {string} cell
 * @param {string} facing
 * @returns {string} the next cell that way, or "" past the edge
 */
export function ahead(cell, facing) {
  const [file, rank] = coordinates(cell);
  const [east, north] = stepOf(facing);
  return cellAt(file + east, rank + north);
}

/**
 * @param {string} cell
 * @returns {string} the facing that leads off the board from an edge cell
 */
export const outward = (cell) => [..."SNWE"].find((facing) => !ahead(cell, facing)) ?? "S";

/**
 * @param {string} piece
 * @returns {string} "e", "r", or "" for a rock
 */
export const sideOf = (piece) => (piece === ROCK ? "" : FACINGS.includes(piece) ? "e" : "r");

/**
 * @param {string} side
 * @param {string} facing
 */
export const animal = (side, facing) => (side === "e" ? facing : facing.toLowerCase());

/**
 * @param {string} text
 * @returns {Position}
 */
export function parsePosition(text) {
  const [ranks, turn = "e", withdrawn = "-", ply = "0"] = text.trim().split(/\s+/);
  /** @type {Record<string, string>} */
  const cells = {};
  ranks.split("/").forEach((rank, row) => {
    [...rank].forEach((piece, file) => {
      if (piece !== ".") cells[cellAt(file, 4 - row)] = piece;
    });
  });
  return { cells, turn, withdrawn, ply: Number(ply) };
}

/** @param {Position} position */
export function formatPosition({ cells, turn, withdrawn, ply }) {
  const ranks = [..."54321"].map((rank) => [...FILES].map((file) => cells[file + rank] ?? ".").join(""));
  return `${ranks.join("/")} ${turn} ${withdrawn} ${ply}`;
}

/**
 * Lists what a move shifts, the mover first. The list is empty if the text is
 * no move, or names no animal.
 * @param {Position} position
 * @param {string} notation
 * @returns {Shift[]}
 */
export function shiftsOf({ cells, turn }, notation) {
  const move = parseMove(notation);
  if (!move) return [];
  const from = move.from === RESERVE ? "" : move.from;
  if (from && (cells[from] ?? ROCK) === ROCK) return [];
  if (move.to === RESERVE) return [{ from, to: "", piece: cells[from], way: outward(from) }];

  const facing = move.facing || cells[from].toUpperCase();
  const piece = animal(from ? sideOf(cells[from]) : turn, facing);
  const to = move.to || ahead(from, facing);
  if (!move.push) return [{ from, to, piece, way: from ? "" : opposite(outward(to)) }];

  const shifts = [{ from, to, piece, way: facing }];
  for (let cell = to; cells[cell]; cell = ahead(cell, facing)) {
    shifts.push({ from: cell, to: ahead(cell, facing), piece: cells[cell], way: facing });
  }
  return shifts;
}

/**
 * Gives the position after a move that the server has allowed.
 * @param {string} text
 * @param {string} move
 * @param {Rules} [rules]
 */
export function applyMove(text, move, rules = {}) {
  const position = parsePosition(text);
  const shifts = shiftsOf(position, move);
  /** @type {Record<string, string>} */
  const cells = {};
  for (const { from } of shifts) if (from) cells[from] = ".";
  for (const { to, piece } of shifts) if (to) cells[to] = piece;
  return applyDiff(text, { move, cells, turn: other(position.turn) }, rules);
}

/**
 * Gives the position after a "moved" event. Its cells place the pieces; its move only tells of a withdrawal.
 * @param {string} text
 * @param {{move: string, cells: Record<string, string>, turn: string}} diff
 * @param {Rules} rules
 */
export function applyDiff(text, { move, cells, turn }, rules) {
  const before = parsePosition(text);
  const withdrew = rules.oneExit && move.endsWith(RESERVE);
  const withdrawn = withdrew ? SIDES.filter((side) => side === before.turn || before.withdrawn.includes(side)).join("") : before.withdrawn;
  return formatPosition({ cells: { ...before.cells, ...cells }, turn, withdrawn, ply: before.ply + 1 });
}

/**
 * Tells whether a move takes the pieces of one position to those of another.
 * @param {string} before
 * @param {string} move
 * @param {string} after
 */
export function leadsTo(before, move, after) {
  return !!move && after.startsWith(applyMove(before, move).split(" ")[0]);
}

/**
 * @param {Rules} rules
 * @param {number} ply
 * @returns {number} how many more plies the blocked cells stay so: 0 if none, Infinity for good
 */
export function blockedFor({ blocked, blockedPlies }, ply) {
  if (!blocked?.length) return 0;
  return blockedPlies ? Math.max(0, blockedPlies - ply) : Infinity;
}
