// Lines of force, for those who watch: each push with its strength against its
// rocks, and a warning when a rock can fall. The board loads this on first use.

import { t } from "../text.js";
import { RESERVE } from "./notation.js";
import { describeTally, facingName } from "./words.js";

/** @import { Options, Push } from "./picker.js" */
/** @import { Sketch } from "./sketch.js" */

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
  const falling = forces.filter(({ winner, why }) => winner && !why);
  return falling.find(({ winner, side }) => winner === side) ?? falling[0];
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
    const tip = sketch.point(line[line.length - 1].cell, facing, why ? -20 : 66, 36);
    sketch.arrow(why ? "illegal" : side, sketch.pusher(push, 0, 36), tip, why ? 3 : 5);
    if (winner && falls && !why) sketch.ring("falls", falls);
  }
  for (const push of forces) {
    const label = `${push.strength}:${push.rocks}`.replace("-", "−");
    sketch.badge(push.why ? "illegal" : push.side, sketch.pusher(push, -6, 36), label, 16 + 11 * label.length);
  }
  const threat = gravest(forces);
  const lines = forces.map((push) => {
    const { side, line, facing, why } = push;
    return `${t("board.force", { side, cell: line[0].cell, facing: facingName(facing) })} ${why ?? describeTally(push) + "."}`;
  });
  return { warning: threat ? t("board.warning", { winner: threat.winner ?? "" }) : "", summary: lines.join(" ") };
}
