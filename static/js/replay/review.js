// The review of a game with moves: its graph, its turning point, and the marks in its move list.

import { SIDES } from "../board/position.js";
import { describeMove, keepNotation } from "../board/words.js";
import { byId, el, setText } from "../dom.js";
import { t } from "../text.js";
import { claimsOf, remarkAt, wordsOf } from "../ui/commentary.js";
import { describeOpinion } from "./evaluation.js";
import { numbered } from "./game.js";
import { Graph } from "./graph.js";
import { describeEnd, describeTurn, lowered } from "./summary.js";

/** @import { Analysis, Review } from "./analysis.js" */
/** @import { Game } from "./game.js" */

const DECISIVE = ["gaveAway", "missed", "canWin", "forced"];

export class ReviewCard {
  #game;
  #analysis;
  #graph;
  #list;

  /**
   * @param {Game} game
   * @param {Analysis} analysis
   * @param {(ply: number) => void} slideTo
   * @param {(ply: number) => void} jumpTo also brings the board into view
   * @param {Pick<import("./move-links.js").MoveLinks, "mark" | "point">} list the page's list of the moves
   */
  constructor(game, analysis, slideTo, jumpTo, list) {
    this.#game = game;
    this.#analysis = analysis;
    this.#graph = new Graph(slideTo);
    this.#list = list;
    byId("show-turning-point").addEventListener("click", () => jumpTo((analysis.review?.turningPoint ?? 0) + 1));
    byId("review-again").addEventListener("click", () => this.fetch());
  }

  async fetch() {
    const card = byId("review");
    card.setAttribute("aria-busy", "true");
    byId("review-again").hidden = true;
    setText(byId("turning-point"), t("replay.reviewing"));
    try {
      const review = await this.#analysis.fetchReview();
      if (!card.isConnected) return;
      this.#render(review);
      card.classList.add("done");
    } catch (error) {
      if (!card.isConnected) return;
      setText(byId("turning-point"), t("replay.noReview", { why: /** @type {Error} */ (error).message }));
      byId("review-again").hidden = false;
    }
    card.setAttribute("aria-busy", "false");
  }

  /** @param {number} ply */
  point(ply) {
    const opinion = this.#analysis.review?.plies[ply];
    const place = ply ? numbered(this.#game, ply) : t("replay.start");
    this.#graph.point(ply, opinion ? `${place}. ${describeOpinion(opinion)}` : place);
    this.#list.point(ply);
  }

  /** @param {Review} review */
  #render({ plies, turningPoint }) {
    this.#graph.draw(plies);
    this.#list.mark(plies);
    for (const side of SIDES) {
      const own = plies.filter((_, ply) => this.#moverAt(ply) === side);
      const [mistakes, blunders] = ["mistake", "blunder"].map((kind) => own.filter(({ judgement }) => judgement === kind).length);
      setText(byId(`tally-${side}`), mistakes + blunders ? t("replay.tally", { mistakes, blunders }) : t("replay.clean"));
    }
    byId("show-turning-point").hidden = turningPoint === undefined;
    if (turningPoint === undefined) return setText(byId("turning-point"), describeEnd(this.#game, plies[plies.length - 1]));
    const [before, after] = plies.slice(turningPoint);
    const best = before.best ?? "";
    const { positions, remarks, names = {} } = this.#game;
    const words = lowered(describeMove(positions[turningPoint], best)).split(".")[0];
    // A remark explains the turn only if it speaks of a win.
    const told = claimsOf(remarkAt(remarks, positions[turningPoint + 1])).filter(({ key }) => DECISIVE.includes(key));
    setText(
      byId("turning-point"),
      el("b", {}, t("replay.turningPoint")),
      ...(told.length ? wordsOf(told, names) : [describeTurn(before, after, this.#moverAt(turningPoint))]),
      ...keepNotation(` ${t("replay.instead", { move: numbered(this.#game, turningPoint + 1), words, best })}`),
    );
  }

  /** @param {number} ply */
  #moverAt(ply) {
    return (this.#game.first + ply) % 2 ? "r" : "e";
  }
}
