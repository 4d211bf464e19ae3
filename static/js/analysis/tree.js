// A tree of moves. It knows no rules: each node holds the position that the server gave for its move.

/** @import { Played } from "../board/free-play.js" */

/**
 * The root has no move and no parent. A node's first child goes on with its line, and the others start variations.
 * @typedef {Played & {comment: string, parent: Branch | null, children: Branch[]}} Branch
 */

/** @typedef {Played & {parent: number, comment?: string}} Listed a node in a list that has the root first, and each node after its parent */
/** @typedef {{main: number, variations: number, depth: number}} Limits */

/**
 * @param {Listed[]} list
 * @returns {Branch[]} the same nodes, linked
 */
export function fromList(list) {
  /** @type {Branch[]} */
  const nodes = [];
  for (const { move, position, winner, comment = "", parent } of list) {
    /** @type {Branch} */
    const node = { move, position, winner, comment, parent: nodes[parent] ?? null, children: [] };
    node.parent?.children.push(node);
    nodes.push(node);
  }
  return nodes;
}

/**
 * A node and all that follows it, each after its parent.
 * @param {Branch} node
 */
export function descendants(node) {
  const nodes = [node];
  for (const { children } of nodes) nodes.push(...children);
  return nodes;
}

/**
 * @param {Branch} root
 * @returns {Listed[]} in the order of `descendants`
 */
export function toList(root) {
  const nodes = descendants(root);
  /** @type {Map<Branch | null, number>} */
  const places = new Map(nodes.map((node, i) => [node, i]));
  return nodes.map(({ move, position, winner, comment, parent }) => ({ move, position, winner, comment: comment || undefined, parent: places.get(parent) ?? 0 }));
}

/**
 * The moves that lead to a node, ending with its own.
 * @param {Branch} node
 */
export function pathTo(node) {
  const path = [];
  for (let at = node; at.parent; at = at.parent) path.push(at);
  return path.reverse();
}

/** @param {Branch} node */
export function endOfLine(node) {
  let end = node;
  while (end.children.length) end = end.children[0];
  return end;
}

/**
 * Plays a move, which is added unless the tree has it there already.
 * @param {Branch} parent
 * @param {Played} played
 * @returns {Branch}
 */
export function play(parent, { move, position, winner }) {
  const known = parent.children.find((child) => child.move === move);
  if (known) return known;
  const node = { move, position, winner, comment: "", parent, children: [] };
  parent.children.push(node);
  return node;
}

/**
 * The first move of the variation that a node is in, or nothing on the main line.
 * @param {Branch} node
 */
export const startOfVariation = (node) => pathTo(node).reverse().find((each) => each.parent?.children[0] !== each);

/**
 * Has a node's variation take the place of the line that it leaves.
 * @param {Branch} node
 */
export function promote(node) {
  const start = startOfVariation(node);
  if (start?.parent) start.parent.children = [start, ...start.parent.children.filter((child) => child !== start)];
  return node;
}

/**
 * Deletes a move and all that follows it.
 * @param {Branch} node
 * @returns {Branch} the node before it
 */
export function remove(node) {
  if (node.parent) node.parent.children = node.parent.children.filter((child) => child !== node);
  return node.parent ?? node;
}

/**
 * The limit that a tree is past, if any.
 * @param {Branch} root
 * @param {Limits} limits
 */
export function excess(root, limits) {
  const depths = new Map([[root, 0]]);
  for (const [{ children }, depth] of depths) children.forEach((child, i) => depths.set(child, depth + Math.min(i, 1)));
  const main = pathTo(endOfLine(root)).length;
  const sizes = { main, variations: depths.size - 1 - main, depth: Math.max(...depths.values()) };
  return /** @type {(keyof Limits)[]} */ (Object.keys(sizes)).find((limit) => sizes[limit] > limits[limit]);
}
