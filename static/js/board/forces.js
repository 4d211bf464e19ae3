// Lines of force, for those who watch: each push with its strength against its
// rocks, and a warning when a rock can fall.

import { t } from "../text.js";
import { RESERVE } from "./notation.js";
import { describeTally, facingName } from "./words.js";

/** @import { Options, Push } from "./picker.js" */
/** @import { Sketch } from "./sketch.js" */

/** How far to the right of the pieces' centres a line runs. */
const LANE = 41;

/**
 * Picks the pushes worth a line. Any piece on the edge can be met by an entry
 * push, so those count only when they would move a rock.
 * @param {Options} options
 */
const forcesOf = ({ pushes, threats }) =>
  [...(pushes ?? []), ...(threats ?? [])].filter(({ from, rocks, why }) => from !== RESERVE || (rocks && !why));

/**
 * Picks the falling rock to warn of: the mover's win, else the waiting side's,
 * else a push that would give the game away.
 * @param {Push[]} forces the mover's first
 */
function gravest(forces) {
  const falling = forces.filter(({ winner }) => winner);
  return falling.find(({ winner, side }) => winner === side) ?? falling[0];
}

/**
 * Labels a pusher with its strength, and a small peak for each rock that it faces.
 * @param {Sketch} sketch
 * @param {Push} push
 */
function drawTally(sketch, push) {
  const { strength, rocks, why, side } = push;
  const number = String(strength).replace("-", "−");
  const width = 18 + 12 * number.length + 17 * rocks;
  const centre = sketch.pusher(push, -14, LANE);
  const x = Math.min(Math.max(centre.x, width / 2 - 24), 524 - width / 2);
  const { y } = centre;
  sketch.badge(why ? "illegal" : side, { x, y }, number, width).setAttribute("dx", String(-8.5 * rocks));
  for (let i = 0; i < rocks; i++) {
    const peak = x + width / 2 - 15 - 17 * i;
    sketch.polygon("peak", [{ x: peak - 8, y: y + 7 }, { x: peak, y: y - 8 }, { x: peak + 8, y: y + 7 }]);
  }
}

/**
 * @param {Sketch} sketch
 * @param {Options} options
 * @returns {{warning: string, summary: string}} the same in words
 */
export function drawForces(sketch, options) {
  const forces = forcesOf(options);
  for (const push of forces) {
    const { facing, line, why, side, falls, winner } = push;
    // Each keeps to its right, so that opposed pushes don't hide one another.
    const tip = sketch.point(line[line.length - 1].cell, facing, why ? -20 : 66, LANE);
    sketch.arrow(why ? "illegal" : side, sketch.pusher(push, 0, LANE), tip, why ? 2.5 : 4);
    if (winner && falls) sketch.ring("falls", falls);
  }
  for (const push of forces) drawTally(sketch, push);
  const threat = gravest(forces);
  const lines = forces.map((push) => {
    const { side, line, facing, why } = push;
    return `${t("board.force", { side, cell: line[0].cell, facing: facingName(facing) })} ${why ?? describeTally(push) + "."}`;
  });
  return { warning: threat ? t("board.warning", { winner: threat.winner ?? "" }) : "", summary: lines.join(" ") };
}
