// The replay's review at the table. The room's own board, arrows and what-if do the stepping.

import { fetchMoves } from "../../board/free-play.js";
import { all, byId, el, setText } from "../../dom.js";
import { url } from "../../link.js";
import { Analysis } from "../../replay/analysis.js";
import { captionAt, renderCaption } from "../../replay/caption.js";
import { ReviewCard } from "../../replay/review.js";
import { loadTexts, t } from "../../text.js";
import { markRemark } from "../../ui/commentary.js";
import { at } from "../../ui/cursor.js";
import { fetchMarkup, loadStyles } from "../../ui/on-demand.js";
import { toast } from "../../ui/toast.js";
import { isCommented, rewind } from "../state.js";

/** @import { Game } from "../../replay/game.js" */
/** @import { Page } from "../main.js" */
/** @import { State } from "../state.js" */

/** The room marks the current move itself, so its list takes only the review's judgements. */
const moveList = {
  /** @param {import("../../replay/evaluation.js").Opinion[]} plies */
  mark(plies) {
    all("#moves button").forEach((button, i) => {
      const judgement = plies[i]?.judgement;
      if (judgement) button.dataset.judgement = judgement;
      else delete button.dataset.judgement;
    });
  },
  point() {},
};

/**
 * Builds the review of the room's last game, from the card and the data of its replay.
 * @param {Page} page
 * @param {Document} replay
 * @param {string} address of that replay
 */
function buildReview(page, replay, address) {
  /** @type {Game} */
  const game = JSON.parse(replay.getElementById("replay")?.textContent ?? "");
  const [card, words, suggestion] = ["review", "headline", "suggestion"].map((id) => /** @type {HTMLElement} */ (replay.getElementById(id)));
  words.replaceChildren(); // so that the first caption is written, with its notation kept from translation
  const verdict = /** @type {HTMLElement} */ (replay.getElementById("verdict"));
  const caption = el("div", { id: "caption" }, /** @type {HTMLElement} */ (words.closest("p")), suggestion);
  const whole = el("a", { id: "whole-replay", href: address, target: "_blank" }, t("after.wholeReplay"));
  const retry = el("a", { id: "table-retry", href: `${address}/retry`, target: "_blank", hidden: !page.state().room.you }, t("after.retry"));
  const element = el("div", { id: "table-review" }, card, whole, retry, caption);

  const analysis = new Analysis(game, () => page.change({}));
  /** @param {number} ply */
  const go = (ply) => page.change(rewind(page.state(), ply));
  /** @param {State} state */
  const cursorOf = ({ whatIf, rewound }) => whatIf?.cursor ?? at(game, rewound ?? Infinity);

  suggestion.onclick = async () => {
    const { kind, from, move } = captionAt(game, cursorOf(page.state()), analysis).suggestion ?? {};
    if (!from || !move) return;
    if (kind === "turning") return go(from.ply + 1);
    const aids = await page.aids();
    if (!from.depth) go(from.ply);
    aids?.explore();
    // The what-if board has asked for the same moves, and can play one once they have come.
    const { position } = page.board;
    await fetchMoves(position, game.rules).catch(() => toast(t("net.unreachable")));
    if (page.state().whatIf && page.board.position === position) page.board.onMove(move);
  };

  /** @type {ReviewCard | undefined} */
  let review;
  return {
    element,
    /** @param {State} state */
    draw(state) {
      if (!review) void (review = new ReviewCard(game, analysis, go, go, moveList)).fetch();
      const cursor = cursorOf(state);
      const said = captionAt(game, cursor, analysis);
      renderCaption(said);
      markRemark(page.board, said.remark);
      verdict.hidden = Boolean(cursor.depth) || cursor.ply < game.moves.length;
      review.point(cursor.ply);
    },
  };
}

/**
 * @param {Page} page
 * @param {HTMLElement} panel
 */
export async function startReview(page, panel) {
  await Promise.all([loadTexts("replay"), loadTexts("commentary"), loadStyles("css/review.css")]);
  const [button] = all('[data-action="review"]');
  const label = button.textContent;
  let game = 0;
  /** @type {ReturnType<typeof buildReview> | undefined} */
  let review;

  /** @param {string} id of the room */
  async function load(id) {
    const [asked, address] = [game, url("r", id, "games", game)];
    const replay = await fetchMarkup(address).catch(() => undefined);
    if (asked !== game) return;
    if (!replay) {
      toast(t("net.unreachable"));
      game = 0;
      return page.change({ reviewing: false });
    }
    review = buildReview(page, replay, address);
    panel.prepend(review.element);
    page.change({});
  }

  return (/** @type {State} */ state) => {
    const { room, reviewing } = state;
    if (game && (game !== room.game || !room.result)) {
      review?.element.remove();
      moveList.mark([]);
      [game, review] = [0, undefined];
    }
    if (reviewing && !game) {
      game = room.game;
      void load(room.id);
    }
    const words = reviewing ? t("after.closeReview") : label;
    setText(button, words);
    byId("room").classList.toggle("reviewing", Boolean(reviewing && review));
    byId("room").classList.toggle("trying", Boolean(state.whatIf));
    // The caption says where the board stands, so the status line shows only for trouble or a what-if.
    byId("status").classList.toggle("visually-hidden", Boolean(reviewing && review) && !state.whatIf && state.link === "online");
    if (review) review.element.hidden = !reviewing;
    if (reviewing) review?.draw(state);
    else if (!isCommented(room)) markRemark(page.board, undefined);
  };
}
