// A board that only shows. Miniatures use it as it is; board.js adds the input.

import { all } from "../dom.js";
import { leadsTo, opposite, parsePosition, shiftsOf } from "./position.js";
import { renderBlocks, renderFallen, renderMarkers, renderPieces, renderReserve } from "./render.js";

/** @import { Rules, Shift } from "./position.js" */

/**
 * @typedef {object} Scene
 * @property {string} position
 * @property {string | null} [last] the move that led to the position
 * @property {string} [before] the position that `last` was played in, which shows what a push shifted
 * @property {Rules | null} [rules] unchanged if left out
 */

export class BoardView {
  /** What the nodes show, which runs ahead of `position` while a move is pending. */
  #drawn;
  /** Whether the marks show all that the last move shifted, and not only the cells in its name. */
  #traced = false;
  /** @type {string | undefined} */
  before;

  /** @param {HTMLElement} element a `.board` as the server renders it */
  constructor(element) {
    this.element = element;
    this.field = all(".board-field", element)[0];
    this.position = element.dataset.position ?? "";
    this.last = element.dataset.last ?? "";
    /** @type {Rules} */
    this.rules = JSON.parse(element.dataset.rules ?? "{}");
    this.#drawn = { position: this.position, last: this.last, rules: JSON.stringify(this.rules) };
  }

  /** Whether rank 5 is at the bottom. */
  get flipped() {
    return this.element.hasAttribute("data-flipped");
  }

  /** @param {boolean} flipped */
  flip(flipped) {
    this.element.toggleAttribute("data-flipped", flipped);
  }

  /**
   * Shows a position. It costs next to nothing when nothing has changed.
   * @param {Scene} scene
   */
  show({ position, last, before, rules }) {
    this.position = position;
    this.last = last ?? "";
    this.rules = rules ?? this.rules;
    this.draw(position, this.last, before);
  }

  /**
   * Finds the parts of this board that the page has placed elsewhere.
   * @param {string} selector
   */
  parts(selector) {
    const { id } = this.element;
    return id ? all(`${selector}[data-board="${CSS.escape(id)}"]`) : [];
  }

  /**
   * Moves the nodes. One move forward or back slides; anything else jumps.
   * @protected
   * @param {string} text
   * @param {string} last
   * @param {string} [before]
   */
  draw(text, last, before) {
    const was = this.#drawn;
    const rules = JSON.stringify(this.rules);
    if (was.position === text && was.last === last && was.rules === rules && (this.#traced || !before)) return;
    this.#drawn = { position: text, last, rules };

    const position = parsePosition(text);
    const forward = was.position !== text && leadsTo(was.position, last, text);
    const back = was.position !== text && leadsTo(text, was.last, was.position);
    const origin = before ?? (forward ? was.position : "");
    const traced = origin ? shiftsOf(parsePosition(origin), last) : [];
    const trail = origin ? traced.flatMap(({ from, to }) => [from, to]).filter(Boolean) : (last.match(/[a-e][1-5]/g) ?? []);
    const shifts = forward ? traced : back ? shiftsOf(position, was.last).map(reversed) : [];
    this.#traced = !!origin;
    renderPieces(this.field, position, shifts, this.flipped ? -1 : 1);
    renderMarkers(this.field, "trail", trail);
    renderFallen(this.field, traced);
    renderBlocks(this.field, this.rules, position.ply);
    for (const reserve of this.parts(".reserve")) renderReserve(reserve, position);
    Object.assign(this.element.dataset, this.#drawn);
  }
}

/** @param {Shift} shift */
const reversed = ({ from, to, piece, way }) => ({ from: to, to: from, piece, way: way && opposite(way) });
