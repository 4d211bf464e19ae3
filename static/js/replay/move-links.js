// The replay's move list: links that the server renders, with the review's marks and one stop for the Tab key.

import { all, byId, el } from "../dom.js";
import { t } from "../text.js";
import { MoveList } from "../ui/move-list.js";

/** @import { Game } from "./game.js" */
/** @import { Opinion } from "./evaluation.js" */

export class MoveLinks {
  #list;
  #links = all("#moves li > a");
  /** The one link that the Tab key stops at. */
  #stop = this.#links[0];

  /**
   * @param {Game} game
   * @param {(ply: number) => void} onPick
   */
  constructor(game, onPick) {
    this.#list = new MoveList(byId("moves"), onPick);
    for (const link of this.#links) {
      link.tabIndex = -1;
      this.#list.add(link, game);
    }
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
    link.tabIndex = 0;
    this.#stop = link;
    if (document.activeElement === former) link.focus({ preventScroll: true });
    this.#list.point(ply);
  }
}
