// The list of moves, which the server renders as links.

import { describeMove } from "../board/words.js";
import { all, byId, el } from "../dom.js";
import { t } from "../text.js";

/** @import { Game } from "./cursor.js" */
/** @import { Opinion } from "./standing.js" */

export class MoveList {
  #element = byId("moves");
  #links = all("a", this.#element);
  /** The one link that the Tab key stops at. */
  #stop = this.#links[0];

  /**
   * @param {Game} game
   * @param {(ply: number) => void} onPick
   */
  constructor({ positions, moves }, onPick) {
    this.#links.forEach((link, i) => {
      link.title = describeMove(positions[i], moves[i]);
      link.tabIndex = -1;
      link.setAttribute("aria-current", "false");
      link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        onPick(i + 1);
      });
    });
  }

  /** @param {Opinion[]} plies */
  mark(plies) {
    plies.forEach(({ judgement }, i) => {
      if (!judgement) return;
      this.#links[i].dataset.judgement = judgement;
      this.#links[i].append(
        el("b", { ariaHidden: "true" }, judgement === "blunder" ? "??" : "?"),
        el("span", { className: "visually-hidden" }, t("replay.judgement", { judgement })),
      );
    });
  }

  /** @param {number} ply */
  point(ply) {
    const [former, link] = [this.#stop, this.#links[Math.max(ply - 1, 0)]];
    former.tabIndex = -1;
    former.setAttribute("aria-current", "false");
    link.tabIndex = 0;
    link.setAttribute("aria-current", String(ply > 0));
    this.#stop = link;
    if (document.activeElement === former) link.focus({ preventScroll: true });

    // Only the list scrolls, never the page, and only when it must.
    const { scrollTop, clientHeight } = this.#element;
    const top = link.offsetTop - scrollTop;
    if (top < 0 || top + link.offsetHeight > clientHeight) this.#element.scrollTop = link.offsetTop - (clientHeight - link.offsetHeight) / 2;
  }
}
