// The visitor's work: a tree, their place in it, and what can be undone.

import { descendants, excess, fromList, toList } from "./tree.js";

/** @import { Branch, Limits, Listed } from "./tree.js" */

/** @typedef {{nodes: Listed[], at: number}} Saved */

export class Study {
  /** @type {Saved[]} */
  #undoable = [];
  #limits;

  /**
   * @param {Saved} saved
   * @param {Limits} limits
   */
  constructor({ nodes, at }, limits) {
    const linked = fromList(nodes);
    this.root = linked[0];
    /** The node that the board shows. */
    this.at = linked[at] ?? this.root;
    this.#limits = limits;
  }

  /** @returns {Saved} */
  get saved() {
    return { nodes: toList(this.root), at: descendants(this.root).indexOf(this.at) };
  }

  get canUndo() {
    return this.#undoable.length > 0;
  }

  /** @param {Saved} saved */
  restore(saved) {
    const { root, at } = new Study(saved, this.#limits);
    this.root = root;
    this.at = at;
  }

  /**
   * Changes the tree, unless that takes it past a limit. `undo` takes the latest changes back.
   * @param {() => Branch} edit returns the node to show
   * @returns {keyof Limits | undefined} the limit that refused it
   */
  change(edit) {
    const kept = 50;
    const before = this.saved;
    this.at = edit();
    const limit = excess(this.root, this.#limits);
    if (limit) this.restore(before);
    else if (JSON.stringify(before.nodes) !== JSON.stringify(toList(this.root))) this.#undoable = [...this.#undoable.slice(1 - kept), before];
    return limit;
  }

  undo() {
    const saved = this.#undoable.pop();
    if (saved) this.restore(saved);
  }
}
