// Taps, drags and flicks on the board and the reserves, by finger or mouse.

import { distance, flickOf } from "./flick.js";
import { RESERVE } from "./notation.js";
import { IDLE } from "./picker.js";
import { animal, parsePosition } from "./position.js";
import { setPiece } from "./render.js";

/** @import { Board } from "./board.js" */
/** @import { Sample } from "./flick.js" */

/** A press becomes a drag after this many pixels. */
const SLOP = 10;

/** @param {PointerEvent} event */
const sampleOf = (event) => ({ x: event.clientX, y: event.clientY, time: event.timeStamp });

/** @param {Board} board */
export function listenToPointer(board) {
  const surfaces = [board.grid, ...board.reserves];
  /** @type {{id: number, from: string, path: Sample[], carried?: HTMLElement} | null} */
  let press = null;
  let dragged = false;

  /**
   * @param {EventTarget | null} node
   * @returns {string} the cell, RESERVE for the mover's reserve, or ""
   */
  function targetOf(node) {
    if (!(node instanceof Element)) return "";
    if (board.grid.contains(node)) return node.getAttribute("data-cell") ?? "";
    return board.reserves.some((reserve) => reserve.contains(node) && reserve.dataset.side === board.turn) ? RESERVE : "";
  }

  /** @param {Sample} sample */
  const targetAt = ({ x, y }) => targetOf(document.elementFromPoint(x, y));

  /** @param {string} from */
  function lift(from) {
    const node = document.createElement("div");
    node.className = "piece carried";
    node.dataset.piece = parsePosition(board.position).cells[from] ?? animal(board.turn, board.facingOf("N"));
    node.toggleAttribute("data-flipped", board.flipped);
    node.style.width = `${board.grid.clientWidth / 5}px`;
    board.choose({ stage: "place", from });
    return document.body.appendChild(node);
  }

  /**
   * @param {string} from
   * @param {Sample[]} path
   * @returns {{to: string, facing: string} | null} what letting go now would play
   */
  function flickFrom(from, path) {
    const flick = flickOf(path);
    const to = flick ? targetAt(flick.start) : "";
    if (!flick || to === from || to === RESERVE || !board.picker?.dests(from).includes(to)) return null;
    return { to, facing: board.facingOf(flick.way) };
  }

  /**
   * @param {string} from
   * @param {Sample[]} path
   */
  function drop(from, path) {
    const { picker, pick } = board;
    // The position may have changed under the finger.
    if (!picker || pick.from !== from) return;
    const flick = flickFrom(from, path);
    if (flick) return board.choose(picker.face(picker.aim(from, flick.to), flick.facing));
    const target = targetAt(path[path.length - 1]);
    if (target === from) return;
    if (target === RESERVE) return picker.dests(from).includes(RESERVE) ? board.choose(picker.confirm({ stage: "withdraw", from })) : board.explain("withdraw", from, target);
    const next = picker.tap(pick, target);
    if (!target) board.choose(IDLE);
    else if (next.from === from) board.choose(next);
    else board.explain("reach", from, target);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (press?.id !== event.pointerId) return;
    const { from, path, carried } = press;
    press = null;
    if (!carried) return;
    carried.remove();
    board.hover("");
    if (event.type === "pointerup") drop(from, [...path, sampleOf(event)]);
  }

  for (const surface of surfaces) {
    surface.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button) return;
      press?.carried?.remove();
      dragged = false;
      const from = targetOf(event.target);
      press = board.picker?.canPick(from) ? { id: event.pointerId, from, path: [sampleOf(event)] } : null;
    });
    // Chromium takes a quick drag for a fling, whatever touch-action says, and spends the next tap on stopping it.
    surface.addEventListener("touchmove", (event) => press?.carried && event.cancelable && event.preventDefault(), { passive: false });
    // Taps are clicks, which is also what screen readers and switches send.
    surface.addEventListener("click", (event) => {
      const target = targetOf(event.target);
      if (target && !(dragged && event.detail)) board.tap(target);
      dragged = false;
    });
  }
  addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) return;
    const sample = sampleOf(event);
    press.path.push(sample);
    if (!press.carried && (distance(sample, press.path[0]) < SLOP || !board.picker?.canPick(press.from))) return;
    dragged = true;
    press.carried ??= lift(press.from);
    press.carried.style.translate = `calc(${sample.x}px - 50%) calc(${sample.y}px - 50%)`;
    const flick = flickFrom(press.from, press.path);
    if (flick) setPiece(press.carried, animal(board.turn, flick.facing));
    board.hover(targetAt(sample));
  });
  addEventListener("pointerup", release);
  addEventListener("pointercancel", release);
}
