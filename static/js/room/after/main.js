// What a table needs around the end of a game: the result card, the review, a rematch's terms and the queue.
// The room page loads this, with its styles and texts, when one of them first applies.

import { byId, el } from "../../dom.js";
import { loadTexts, t } from "../../text.js";
import { loadStyles } from "../../ui/on-demand.js";
import { toast } from "../../ui/toast.js";
import { startCard } from "./card.js";
import { startFall } from "./fall.js";
import { startNextGame } from "./next-game.js";
import { startQueue } from "./queue.js";
import { startTerms } from "./terms.js";

/** @import { Page } from "../main.js" */
/** @import { State } from "../state.js" */

/**
 * @param {Page} page
 * @param {State} first the state that the server rendered the page from
 * @returns {Promise<(state: State) => void>} draws it all
 */
export async function startAfter(page, first) {
  await Promise.all([loadTexts("after"), loadStyles("css/after.css"), first.room.party && Promise.all([loadTexts("watch"), loadStyles("css/next-game.css")])]);
  // What stands above the status line takes its height from the board, where the screen has none to spare.
  const panel = el("div", { id: "after-panel" });
  byId("status").before(panel);
  new ResizeObserver(() => requestAnimationFrame(() => byId("room").style.setProperty("--panel", `${panel.offsetHeight}px`))).observe(panel);

  /** @type {Promise<(state: State) => void> | undefined} */
  let review;
  let tries = 0;
  /** @param {State} state */
  function drawReview(state) {
    // A browser remembers a module that failed to load, so each try has an address of its own.
    if (state.reviewing) review ??= import(`./review.js${"?".repeat(tries++)}`).then(({ startReview }) => startReview(page, panel));
    review?.then((draw) => draw(page.state()), () => {
      review = undefined;
      toast(t("net.unreachable"));
      page.change({ reviewing: false });
    });
  }

  const parts = [startCard(page), startFall(page, first), startQueue(), startTerms(page, panel, first), startNextGame(first), drawReview];
  return (state) => parts.forEach((draw) => draw(state));
}
