// The board that people play on. It shows what the page gives it, turns taps,
// drags and keys into a move, and hands that back in notation.

import { all } from "../dom.js";
import { t } from "../text.js";
import { Controls } from "./controls.js";
import { renderGrid } from "./grid.js";
import { listenToKeys } from "./keyboard.js";
import { RESERVE } from "./notation.js";
import { IDLE, Picker } from "./picker.js";
import { listenToPointer } from "./pointer.js";
import { applyMove, leadsTo, opposite, parsePosition } from "./position.js";
import { previewPush } from "./push-preview.js";
import { renderMarkers } from "./render.js";
import { Sketch } from "./sketch.js";
import { BoardView } from "./view.js";
import { describeMove } from "./words.js";

/** @import { Options, Pick } from "./picker.js" */
/** @import { Scene } from "./view.js" */

/** An explanation goes by itself, since on some pages it stands in the place of a caption. */
const EXPLANATION_MS = 8000;

export class Board extends BoardView {
  /**
   * The move that is shown, and not yet confirmed.
   * @type {string | null}
   */
  pending = null;
  pick = IDLE;
  /** @type {Picker | null} */
  #picker = null;
  /** @type {((cell: string) => void) | null} */
  #onCell = null;
  #complaint = "";
  #fading = 0;
  #shown = "";
  /** @type {{forces: Options | null, hint: string | null} | null} null until a page first asks for one */
  #aids = null;

  /**
   * @param {HTMLElement} element a `.board` with its grid
   * @param {object} [handlers]
   * @param {(move: string) => void} [handlers.onMove]
   * @param {(pick: Pick) => void} [handlers.onPick] hears each step on the way to a move
   */
  constructor(element, { onMove = () => {}, onPick = () => {} } = {}) {
    super(element);
    this.onMove = onMove;
    this.onPick = onPick;
    this.grid = all(".board-grid", element)[0];
    this.reserves = this.parts(".reserve");
    const controls = this.parts(".controls");
    this.controls = controls.length ? new Controls(this, controls[0]) : null;
    listenToPointer(this);
    listenToKeys(this, [this.grid, ...this.reserves, ...controls]);
  }

  /** The choices on offer, or null while no move can be made. */
  get picker() {
    return this.pending || this.#onCell ? null : this.#picker;
  }

  /** The side to move. */
  get turn() {
    return parsePosition(this.position).turn;
  }

  /**
   * Shows a position, with the options of its side to move if that is this
   * player. A half-made or pending move outlasts a call that changes neither.
   * @param {Scene & {options?: Options | null}} scene
   */
  show({ position, last, before, rules, options }) {
    const shown = JSON.stringify([position, last, before, rules ?? this.rules, options]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    const moved = position !== this.position;
    if (moved) {
      this.#announce(position, last ?? "");
      this.pending = null;
      this.#complaint = "";
      this.forces(null);
      this.hint(null);
    }
    const offered = this.#picker?.options;
    if (moved || JSON.stringify([offered?.dests, offered?.pushes]) !== JSON.stringify([options?.dests, options?.pushes])) {
      this.#picker = options ? new Picker(parsePosition(position).cells, options) : null;
      this.pick = IDLE;
    }
    this.position = position;
    this.last = last ?? "";
    if (moved || before) this.before = before;
    this.rules = rules ?? this.rules;
    this.#render();
  }

  /** @param {boolean} flipped */
  flip(flipped) {
    if (flipped === this.flipped) return;
    super.flip(flipped);
    this.#render();
    if (this.#aids) this.#aid({});
  }

  /**
   * Shows a move ahead of its confirmation, or takes it back.
   * @param {string | null} move
   */
  setPending(move) {
    if (move === this.pending) return;
    this.pending = move;
    this.pick = IDLE;
    this.#render();
  }

  /**
   * Slides the pending move back.
   * @param {string} reason
   */
  refuse(reason) {
    this.pending = null;
    this.complain(reason);
  }

  /**
   * Says why a move was not made, and starts it afresh.
   * @param {string} reason
   */
  complain(reason) {
    clearTimeout(this.#fading);
    this.pick = IDLE;
    this.#complaint = reason;
    this.#render();
    this.#say(reason);
  }

  /** Takes a complaint away, and leaves a half-made move as it is. */
  dismiss() {
    this.#complaint = "";
    this.#render();
  }

  /** @param {Options | null} options the pushes to draw as lines of force */
  forces(options) {
    if (options !== (this.#aids?.forces ?? null)) this.#aid({ forces: options });
  }

  /** @param {string | null} move */
  hint(move) {
    if (move === (this.#aids?.hint ?? null)) return;
    this.#aid({ hint: move });
    if (move) this.#say(t("board.hint", { move: describeMove(this.position, move) }));
  }

  /** @param {string[]} targets the cells to ring, and "@" for the mover's reserve */
  mark(targets) {
    renderMarkers(this.field, "mark", targets.filter((target) => target !== RESERVE));
    for (const reserve of this.reserves) {
      reserve.classList.toggle("marked", targets.includes(RESERVE) && reserve.dataset.side === this.turn);
    }
  }

  /** @param {((cell: string) => void) | null} onCell takes every tap on a cell, in place of moves */
  pickCells(onCell) {
    this.#onCell = onCell;
    this.pick = IDLE;
    this.element.toggleAttribute("data-plain", !!onCell);
    this.#render();
  }

  // The rest serves the pointer, the keyboard and the controls.

  /** @param {string} way a direction on screen, as a facing with north up */
  facingOf(way) {
    return this.flipped ? opposite(way) : way;
  }

  /** @param {string} target a cell, or "@" for the mover's reserve */
  tap(target) {
    if (target !== RESERVE) this.focusCell(target);
    const { from } = this.pick;
    const next = this.picker?.tap(this.pick, target);
    if (next === IDLE && target !== from) this.explain(target === RESERVE ? "reserve" : from ? "reach" : "animal", from, target);
    else if (next) this.choose(next);
    else if (target !== RESERVE) this.#onCell?.(target);
  }

  /**
   * Says why a move can't be made, in the server's words if it gave any.
   * @param {string} fault names the words to use otherwise
   * @param {string} [from]
   * @param {string} [to]
   */
  explain(fault, from, to = "") {
    const why = this.picker?.why(from, to);
    this.complain(why ? t("board.refused", { why }) : t("board.typed." + fault));
    this.#fading = setTimeout(() => this.#complaint && this.complain(""), EXPLANATION_MS);
    this.onPick(IDLE);
  }

  /** @param {Pick} pick */
  choose(pick) {
    const move = pick.move ?? null;
    this.pending = move;
    this.pick = move ? IDLE : pick;
    this.#complaint = "";
    const words = this.#render();
    if (pick.stage === "place") this.focusCell();
    else if (pick.from) this.controls?.focus();
    if (pick.from) this.#say(words);
    if (move) this.onMove(move);
    else this.onPick(pick);
  }

  /** @param {string} facing */
  turnGhost(facing) {
    if (!this.picker?.canFace(this.pick, facing)) return;
    this.pick = { ...this.pick, facing };
    renderGrid(this);
  }

  /** @param {string} cell the cell under a dragged animal, or "" */
  hover(cell) {
    for (const node of all("[data-cell]", this.grid)) node.classList.toggle("over", node.dataset.cell === cell);
  }

  /** @param {string} [cell] the one last visited, if left out */
  focusCell(cell) {
    const [current] = all('[tabindex="0"]', this.grid);
    const [next = current] = all(`[data-cell="${cell}"]`, this.grid);
    current.tabIndex = -1;
    next.tabIndex = 0;
    next.focus({ preventScroll: true });
  }

  /** @returns {string} what the controls say */
  #render() {
    const { position, pending, pick, element } = this;
    const focused = document.activeElement;
    this.draw(pending ? applyMove(position, pending, this.rules) : position, pending ?? this.last, pending ? position : this.before);
    element.toggleAttribute("data-pending", !!pending);
    element.dataset.stage = this.picker ? pick.stage : "off";
    renderGrid(this);
    const sketch = new Sketch(all(".board-preview", element)[0], this.flipped);
    if (pick.push) previewPush(sketch, pick.push);
    const words = this.controls?.render(this.#complaint) ?? "";
    // A button that hides or is disabled would drop the focus to the top of the page.
    if (focused?.matches("[hidden], :disabled") && this.parts("*").some((part) => part.contains(focused))) this.focusCell();
    return words;
  }

  /** @param {{forces?: Options | null, hint?: string | null}} change */
  async #aid(change) {
    const aids = (this.#aids = { forces: null, hint: null, ...this.#aids, ...change });
    // An aid that can't load, as when offline, is left out; the game goes on.
    const module = await import("./aids.js").catch(() => null);
    if (aids === this.#aids) module?.drawAids(this, aids);
  }

  /**
   * Says how the board got to a new position.
   * @param {string} position
   * @param {string} last
   */
  #announce(position, last) {
    const { pending, position: before } = this;
    const between = pending && applyMove(before, pending);
    if (leadsTo(before, last, position)) this.#say(describeMove(before, last));
    else if (between && leadsTo(between, last, position)) this.#say(`${describeMove(before, pending)} ${describeMove(between, last)}`);
    else if (last) this.#say(t("board.jumped", { move: last }));
  }

  /** @param {string} words */
  #say(words) {
    if (words) all(".board-voice", this.element)[0].replaceChildren(words);
  }
}
