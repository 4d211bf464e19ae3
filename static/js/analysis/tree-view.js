// The tree as a move list: each variation stands indented after the move that it replaces.

import { byId, el } from "../dom.js";
import { numbered } from "../replay/game.js";
import { t } from "../text.js";
import { MoveList } from "../ui/move-list.js";
import { pathTo } from "./tree.js";

/** @import { Game } from "../replay/game.js" */
/** @import { Branch } from "./tree.js" */

export class TreeView {
  #element = byId("tree");
  #list;
  /** @type {Branch[]} In the order in which they are shown. */
  #nodes = [];
  #game;
  #onPick;

  /**
   * @param {Game} game numbers the moves
   * @param {(node: Branch) => void} onPick
   */
  constructor(game, onPick) {
    this.#game = game;
    this.#onPick = onPick;
    this.#list = new MoveList(this.#element, (place) => onPick(this.#nodes[place - 1]));
  }

  /** @param {Branch} root */
  draw(root) {
    const hadFocus = this.#element.contains(document.activeElement);
    const { scrollTop } = this.#element;
    this.#nodes = [];
    /** @type {HTMLElement[]} */
    const buttons = [];
    const line = root.children.length ? this.#line(root.children[0], 1, buttons) : [el("p", { className: "soft" }, t("analysis.invite"))];
    this.#element.replaceChildren(...commentOn(root), ...line);
    this.#element.scrollTop = scrollTop;

    const shown = { ...this.#game, positions: this.#nodes.map(({ parent }) => parent?.position ?? ""), moves: this.#nodes.map(({ move }) => move) };
    this.#list.items = [];
    for (const button of buttons) this.#list.add(button, shown);
    if (hadFocus) buttons[0]?.focus({ preventScroll: true });
  }

  /**
   * Marks the node that the board shows, as the list's one stop for the Tab key, and offers the moves that branch from it.
   * @param {Branch} node
   */
  point(node) {
    const place = this.#nodes.indexOf(node);
    const stop = this.#list.items[Math.max(place, 0)];
    for (const item of this.#list.items) item.tabIndex = item === stop ? 0 : -1;
    this.#list.point(place + 1);

    const forks = byId("forks");
    if ([this.#element, forks].some((part) => part.contains(document.activeElement))) stop?.focus({ preventScroll: true });
    const ply = pathTo(node).length + 1;
    const fork = (/** @type {Branch} */ child) =>
      el("button", { type: "button", className: "button", translate: false, onclick: () => this.#onPick(child) }, numbered(this.#game, ply, child.move));
    forks.replaceChildren(...(node.children.length > 1 ? node.children.map(fork) : []));
  }

  /**
   * @param {Branch} first
   * @param {number} firstPly the moves played once it is
   * @param {HTMLElement[]} buttons gets the button of each move
   * @returns {HTMLElement[]}
   */
  #line(first, firstPly, buttons) {
    /** @type {HTMLElement[]} */
    const parts = [];
    for (let node = first, ply = firstPly; node; node = node.children[0], ply++) {
      const follows = parts.at(-1)?.matches("button") && (this.#game.first + ply) % 2 === 0;
      const button = el("button", { type: "button", translate: false }, follows ? node.move : numbered(this.#game, ply, node.move));
      this.#nodes.push(node);
      buttons.push(button);
      parts.push(button, ...commentOn(node));
      const [main, ...others] = node.parent?.children ?? [];
      if (node === main) parts.push(...others.map((other) => el("div", { role: "group" }, ...this.#line(other, ply, buttons))));
    }
    return parts;
  }
}

/**
 * @param {Branch} node
 * @returns {HTMLElement[]}
 */
const commentOn = ({ comment }) => (comment ? [el("bdi", {}, comment)] : []);
