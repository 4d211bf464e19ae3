// Draws over the board in SVG, where a cell is 100 units wide.

import { RESERVE } from "./notation.js";
import { coordinates, stepOf } from "./position.js";

/** @import { Push } from "./picker.js" */
/** @typedef {{x: number, y: number}} Point */

/** One layer of drawing, which starts empty. */
export class Sketch {
  /**
   * @param {Element} layer
   * @param {boolean} flipped
   */
  constructor(layer, flipped) {
    this.layer = layer;
    this.sign = flipped ? -1 : 1;
    layer.replaceChildren();
  }

  /**
   * The centre of a cell, or a point measured from it.
   * @param {string} cell
   * @param {string} [facing]
   * @param {number} [forward] units in the direction of `facing`
   * @param {number} [right] units to the right of that direction
   * @returns {Point}
   */
  point(cell, facing = "N", forward = 0, right = 0) {
    const [file, rank] = coordinates(cell);
    const [east, north] = stepOf(facing);
    return {
      x: 250 + this.sign * ((file - 2) * 100 + east * forward + north * right),
      y: 250 - this.sign * ((rank - 2) * 100 + north * forward - east * right),
    };
  }

  /**
   * Where a pusher stands: on its cell, or on the frame if it enters.
   * @param {Push} push
   * @param {number} forward
   * @param {number} right
   */
  pusher({ from, facing, line }, forward, right) {
    return from === RESERVE ? this.point(line[0].cell, facing, -56, right) : this.point(from, facing, forward, right);
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  add(tag, attributes) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    return this.layer.appendChild(node);
  }

  /**
   * @param {string} kind
   * @param {Point[]} points
   */
  polygon(kind, points) {
    this.add("polygon", { class: kind, points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
  }

  /**
   * @param {string} kind
   * @param {string} cell
   */
  ring(kind, cell) {
    const { x, y } = this.point(cell);
    this.add("circle", { class: `ring ${kind}`, cx: x, cy: y, r: 44 });
  }

  /**
   * @param {string} kind
   * @param {Point} centre
   * @param {string} text
   * @param {number} [width]
   * @returns {SVGElement} the text
   */
  badge(kind, { x, y }, text, width = 38) {
    this.add("rect", { class: `badge ${kind}`, x: x - width / 2, y: y - 15, width, height: 30, rx: 15 });
    return Object.assign(this.add("text", { x, y: y + 7.5 }), { textContent: text });
  }

  /**
   * @param {string} kind
   * @param {Point} tail
   * @param {Point} tip
   * @param {number} half half the width of the shaft
   */
  arrow(kind, tail, tip, half) {
    const length = Math.hypot(tip.x - tail.x, tip.y - tail.y);
    const x = (tip.x - tail.x) / length;
    const y = (tip.y - tail.y) / length;
    const neck = length - 3.6 * half;
    const side = [[0, half], [neck, half], [neck, 2.6 * half]];
    const outline = [...side, [length, 0], ...side.map(([along, across]) => [along, -across]).reverse()];
    const points = outline.map(([along, across]) => ({ x: tail.x + x * along - y * across, y: tail.y + y * along + x * across }));
    this.polygon(`arrow ${kind}`, points);
  }
}
