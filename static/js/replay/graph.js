// The graph of who stood better, which is also a slider through the game.

import { all, byId, el } from "../dom.js";

/** @import { Opinion } from "./evaluation.js" */

export class Graph {
  #element = byId("graph");
  #moves = Number(this.#element.getAttribute("aria-valuemax"));

  /** @param {(ply: number) => void} onPick */
  constructor(onPick) {
    const element = this.#element;
    /** @param {MouseEvent} event */
    const pick = ({ clientX }) => {
      const { left, width } = element.getBoundingClientRect();
      onPick(Math.round(((clientX - left) / width) * this.#moves));
    };
    // A press alone picks nothing, since a finger may only be starting to scroll the page.
    let last = { x: 0, y: 0 };
    element.addEventListener("pointerdown", (event) => {
      element.setPointerCapture(event.pointerId);
      last = event;
    });
    element.addEventListener("pointermove", (event) => {
      if (element.hasPointerCapture(event.pointerId) && Math.abs(event.x - last.x) > Math.abs(event.y - last.y)) pick(event);
      last = event;
    });
    element.addEventListener("click", pick);
  }

  /** @param {Opinion[]} plies */
  draw(plies) {
    const points = plies.map(({ chance }, ply) => ({ x: this.#across(ply), y: 96 - 92 * chance }));
    const outline = `M0 50${points.map(({ x, y }) => `L${x.toFixed(2)} ${y.toFixed(1)}`).join("")}V50`;
    for (const path of all("path", this.#element)) path.setAttribute("d", outline);
    plies.forEach(({ judgement }, ply) => {
      if (!judgement) return;
      const dot = this.#element.appendChild(el("span", { className: "dot" }));
      dot.dataset.judgement = judgement;
      dot.style.left = `${points[ply + 1].x}%`;
      dot.style.top = `${points[ply + 1].y}%`;
    });
    this.#element.classList.add("drawn");
  }

  /**
   * @param {number} ply
   * @param {string} words what a screen reader says of that place
   */
  point(ply, words) {
    byId("needle").style.left = `${this.#across(ply)}%`;
    this.#element.setAttribute("aria-valuenow", String(ply));
    this.#element.setAttribute("aria-valuetext", words);
  }

  /** @param {number} ply */
  #across(ply) {
    return (100 * ply) / this.#moves;
  }
}
