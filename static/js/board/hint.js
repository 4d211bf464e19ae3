// A suggested move, as an arrow and a ghost.

import { parsePosition, shiftsOf } from "./position.js";
import { place } from "./render.js";

/** @import { Sketch } from "./sketch.js" */

/**
 * @param {Sketch} sketch
 * @param {Element} field
 * @param {string} position
 * @param {string} move
 */
export function drawHint(sketch, field, position, move) {
  const [mover, ...line] = shiftsOf(parsePosition(position), move);
  if (!mover) return;
  const { from, to, piece, way } = mover;
  const facing = piece.toUpperCase();
  if (line.length) {
    const tail = from ? sketch.point(from) : sketch.point(to, way, -72);
    sketch.arrow("hint", tail, sketch.point(line[line.length - 1].from, way, 60), 9);
  } else if (!to) {
    sketch.arrow("hint", sketch.point(from), sketch.point(from, way, 72), 9);
  } else if (from === to) {
    sketch.ring("hint", to);
    sketch.arrow("hint", sketch.point(to), sketch.point(to, facing, 66), 9);
  } else {
    place(field, "piece ghost hinted", to).dataset.piece = piece;
    if (from) {
      const [tail, centre] = [sketch.point(from), sketch.point(to)];
      sketch.arrow("hint", tail, { x: tail.x + (centre.x - tail.x) * 0.75, y: tail.y + (centre.y - tail.y) * 0.75 }, 9);
    } else {
      sketch.arrow("hint", sketch.point(to, way, -72), sketch.point(to, way, -26), 8);
    }
    sketch.ring("hint", to);
  }
}
