// The making of a move, as pure steps from one pick to the next. What is
// allowed comes from the server's options alone.

import { RESERVE, formatMove, parseMove } from "./notation.js";
import { FACINGS, ahead, opposite, outward } from "./position.js";

/**
 * @typedef {object} Push
 * @property {string} move
 * @property {string} side the pusher's
 * @property {string} from a cell, or "@" for an entry push
 * @property {string} facing
 * @property {{cell: string, piece: string, weight: number}[]} line
 * @property {number} strength
 * @property {number} rocks
 * @property {string} [why] the reason against an illegal push
 * @property {string} [falls] the cell whose piece would leave the board
 * @property {string} [winner]
 * @property {string} [nearest] the cell of the animal that would win
 */

/** @typedef {{from?: string, to: string[], why: string}} Refused */
/** @typedef {{dests?: Record<string, string[]>, pushes?: Push[], threats?: Push[], refused?: Refused[]}} Options */

/**
 * How far a move has got.
 * - idle: nothing is picked.
 * - place: `from` is picked.
 * - face: so is `to`, and a ghost stands there, turned to `facing`.
 * - withdraw, push: the move is on show, and waits for a yes.
 * - sure: the push would win for the opponent, and waits for a second yes.
 * - done: `move` is ready to send.
 * @typedef {object} Pick
 * @property {"idle" | "place" | "face" | "withdraw" | "push" | "sure" | "done"} stage
 * @property {string} [from]
 * @property {string} [to]
 * @property {string} [facing]
 * @property {Push} [push]
 * @property {string} [move]
 */

/** @type {Pick} */
export const IDLE = { stage: "idle" };

/**
 * @param {string} move
 * @returns {Pick}
 */
const done = (move) => ({ stage: "done", move });

/** @param {Push} push */
export const losesGame = (push) => !push.why && !!push.winner && push.winner !== push.side;

/** The choices that one position offers the side to move. */
export class Picker {
  /**
   * @param {Record<string, string>} cells
   * @param {Options} options
   */
  constructor(cells, options) {
    this.cells = cells;
    this.options = options;
  }

  /** @param {string} from */
  dests(from) {
    return this.options.dests?.[from] ?? [];
  }

  /**
   * Lists the pushes from a cell or the reserve, legal ones first.
   * @param {string} from
   * @param {string} [at] keeps only those whose line starts on this cell
   */
  pushes(from, at) {
    return (this.options.pushes ?? [])
      .filter((push) => push.from === from && (!at || push.line[0]?.cell === at))
      .sort((a, b) => Number(!!a.why) - Number(!!b.why));
  }

  /** @param {string} from */
  canPick(from) {
    return this.dests(from).length + this.pushes(from).length > 0;
  }

  /**
   * The server's reason against a move, if it gave one.
   * @param {string | undefined} from
   * @param {string} to
   */
  why(from, to) {
    return this.options.refused?.find((each) => (each.from ?? from) === from && each.to.includes(to))?.why;
  }

  /**
   * Whether a tap on a cell plays the push on show. It must be legal and drop nothing,
   * and the tap must have no other sense: to pick one's own animal, or the other way into a corner.
   * @param {Pick} pick
   * @param {string} target
   */
  playsPush(pick, target) {
    const { push } = pick;
    if (!push || push.why || push.falls || this.canPick(target)) return false;
    return push.line.some(({ cell }, i) => cell === target && (i > 0 || this.otherWay(pick) === pick));
  }

  /**
   * Takes a tap on a cell or the reserve. The only move that it can complete is a push on show.
   * @param {Pick} pick
   * @param {string} target
   * @returns {Pick}
   */
  tap(pick, target) {
    const { stage, from } = pick;
    if (this.playsPush(pick, target)) return this.confirm(pick);
    if (target === RESERVE) return from === RESERVE ? IDLE : this.pickUp(target);
    if (!from) return this.dests(RESERVE).includes(target) ? this.aim(RESERVE, target) : this.pickUp(target);
    if (target === from && stage !== "place") return IDLE;
    if (this.dests(from).includes(target)) return this.aim(from, target);

    const [push] = this.pushes(from, target);
    if (!push) return this.pickUp(target);
    if (pick.push?.line[0].cell !== target) return { stage: "push", from, push };
    // A second tap on the line's first piece: it may be one's own, and meant for picking.
    return this.canPick(target) ? this.pickUp(target) : this.otherWay(pick);
  }

  /**
   * @param {string} from
   * @returns {Pick}
   */
  pickUp(from) {
    return this.canPick(from) ? { stage: "place", from } : IDLE;
  }

  /**
   * Stands a ghost on `to`, facing the way that it travels.
   * @param {string} from
   * @param {string} to
   * @returns {Pick}
   */
  aim(from, to) {
    let facing = [...FACINGS].find((way) => from !== RESERVE && ahead(from, way) === to) ?? opposite(outward(to));
    if (from === to) facing = FACINGS[(FACINGS.indexOf(this.cells[from].toUpperCase()) + 1) % 4];
    return { stage: "face", from, to, facing };
  }

  /**
   * @param {Pick} pick
   * @param {string} facing
   */
  canFace({ stage, from = "", to }, facing) {
    return stage === "face" && (from !== to || this.cells[from].toUpperCase() !== facing);
  }

  /**
   * @param {Pick} pick
   * @param {string} facing
   */
  face(pick, facing) {
    const { from = "", to = "" } = pick;
    return this.canFace(pick, facing) ? done(formatMove({ from, to, facing, push: false })) : pick;
  }

  /**
   * Swaps an entry push at a corner for the one from the corner's other side.
   * @param {Pick} pick
   * @returns {Pick}
   */
  otherWay(pick) {
    const other = this.pushes(pick.from ?? "", pick.push?.line[0].cell).find(({ move }) => move !== pick.push?.move);
    return other ? { stage: "push", from: pick.from, push: other } : pick;
  }

  /**
   * Takes a yes to the withdrawal or the push on show.
   * @param {Pick} pick
   * @returns {Pick}
   */
  confirm(pick) {
    const { stage, from, push } = pick;
    if (stage === "withdraw") return done(from + RESERVE);
    if (!push || push.why) return pick;
    return stage === "push" && losesGame(push) ? { ...pick, stage: "sure" } : done(push.move);
  }

  /**
   * Takes a move in notation. An illegal or losing push is put on show instead.
   * @param {string} text
   * @returns {Pick | string} the next pick, or the name of what is wrong with the text
   */
  type(text) {
    const move = parseMove(text);
    if (!move) return "shape";
    const { from, to, facing } = move;
    if (!this.canPick(from)) return from === RESERVE ? "reserve" : "animal";
    if (move.push) {
      const push = this.pushes(from).find((each) => each.move === formatMove(move));
      return push ? this.confirm({ stage: "push", from, push }) : from === RESERVE ? "entry" : "line";
    }
    if (!this.dests(from).includes(to)) return to === RESERVE ? "withdraw" : "reach";
    if (to !== RESERVE && !this.canFace({ stage: "face", from, to }, facing)) return "facing";
    return done(formatMove(move));
  }
}
