// Where each game stands on the wall: one large, and the rest as large as can be around it.

/** A tile's height over its width: a square board between two names. */
export const TILE_SHAPE = 1.34;
/** How much a larger first tile is worth, against the size of the others. */
const FIRST_WORTH = 0.3;
/** The share of a cell that parts it from the next. */
const GAP = 0.07;

/** @typedef {{x: number, y: number, width: number}} Place */

/**
 * Lays tiles out in a frame, the large one first.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @returns {Place[]}
 */
export function layOut(count, width, height) {
  let best = { columns: 1, rows: 1, span: 1, cell: Math.min(width, height / TILE_SHAPE), worth: 0 };
  for (let span = 2; span <= 3 && count > 1; span++) {
    for (let rows = span; rows <= count + span; rows++) {
      const columns = Math.max(span, Math.ceil((count - 1 + span * span) / rows));
      const cell = Math.min(width / columns, height / rows / TILE_SHAPE);
      const worth = cell * span ** FIRST_WORTH;
      if (worth > best.worth) best = { columns, rows, span, cell, worth };
    }
  }
  const { columns, rows, span, cell } = best;
  const gap = count > 1 ? cell * GAP : 0;
  // What the tiles leave of the frame is shared out between and around them.
  const step = Math.min(width / columns, cell * 1.15);
  const left = (width - step * columns) / 2;
  const top = (height - cell * TILE_SHAPE * rows) / 2;
  /** @type {(column: number, row: number, cells: number) => Place} */
  const place = (column, row, cells) => ({
    x: left + column * step + (cells * (step - cell) + gap) / 2,
    y: top + (row * cell + gap / 2) * TILE_SHAPE,
    width: cells * cell - gap,
  });

  const places = [place(0, 0, span)];
  for (let row = 0; places.length < count; row++) {
    const first = row < span ? span : 0;
    const tiles = Math.min(columns - first, count - places.length);
    // A last row that is not full stands in the middle of its space.
    for (let i = 0; i < tiles; i++) places.push(place((first + columns - tiles) / 2 + i, row, 1));
  }
  return places.slice(0, count);
}

/** The large game keeps its place this long, and then loses it only to one clearly tenser. */
const FEATURE_MS = 8000;
const CLEARLY = 0.1;

/**
 * The order of the tiles. Each keeps its place, but that the pinned one, or else the tensest, swaps into the first.
 * @param {{order: number[], since: number}} was
 * @param {Map<number, number>} tensions by game; below 0 for one that is not being played
 * @param {number} now
 * @param {number} [pinned] the game that the host has chosen
 */
export function arrange(was, tensions, now, pinned = 0) {
  const order = was.order.filter((id) => tensions.has(id));
  order.push(...[...tensions.keys()].filter((id) => !order.includes(id)));
  const tension = (/** @type {number} */ i) => tensions.get(order[i]) ?? 0;
  const isPinned = tensions.has(pinned);
  const chosen = isPinned ? order.indexOf(pinned) : order.reduce((best, _, i) => (tension(i) > tension(best) ? i : best), 0);
  const vacant = order[0] !== was.order[0];
  if (isPinned || vacant || (now - was.since >= FEATURE_MS && tension(chosen) > tension(0) + CLEARLY)) {
    if (chosen) [order[0], order[chosen]] = [order[chosen], order[0]];
    return { order, since: now };
  }
  return { order, since: was.since };
}
