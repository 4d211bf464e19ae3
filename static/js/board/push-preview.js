// Shows a push before it is made: its line, each animal's weight, and what falls.

import { RESERVE } from "./notation.js";
import { losesGame } from "./picker.js";
import { ROCK } from "./position.js";

/** @import { Push } from "./picker.js" */
/** @import { Sketch } from "./sketch.js" */

/**
 * @param {Sketch} sketch
 * @param {Push} push
 */
export function previewPush(sketch, push) {
  const { from, facing, line, why, falls, nearest } = push;
  const kind = why ? "illegal" : losesGame(push) ? "bad" : "good";
  const first = from === RESERVE ? line[0].cell : from;
  const back = from === RESERVE ? -72 : -48;
  const last = line[line.length - 1].cell;
  sketch.polygon(`outline ${kind}`, [
    sketch.point(first, facing, back, -48),
    sketch.point(last, facing, 48, -48),
    sketch.point(last, facing, why ? 48 : 72),
    sketch.point(last, facing, 48, 48),
    sketch.point(first, facing, back, 48),
  ]);

  if (falls) {
    sketch.ring("falls", falls);
    sketch.arrow("bad", sketch.point(falls, facing, 22), sketch.point(falls, facing, 70), 7);
  }
  sketch.badge("good", sketch.pusher(push, -24, from === RESERVE ? -38 : 38), "+1");
  for (const { cell, piece, weight } of line) {
    if (piece === ROCK) continue;
    sketch.badge(["bad", "illegal", "good"][weight + 1], sketch.point(cell, facing, -24, 38), ["−1", "0", "+1"][weight + 1]);
  }
  if (nearest) sketch.badge("star", sketch.point(nearest === RESERVE ? first : nearest, facing, -24, -38), "★", 30);
}
