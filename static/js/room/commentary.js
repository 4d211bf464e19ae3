// The line of commentary under the board, and its marks. The page loads this only for those who get it.

import { byId, el, setText } from "../dom.js";
import { loadTexts, t } from "../text.js";
import { applyCommentary, hurried, showCommentary } from "../ui/commentary.js";
import { inPlay, isCommented } from "./state.js";
import { nameOf } from "./status.js";

/** @param {import("./main.js").Page} page */
export async function startCommentary({ board }) {
  await loadTexts("commentary");
  const [line, aim] = [el("span", { id: "remark-line", role: "status" }), el("span", { className: "soft" })];
  byId("commentary").append(el("p", {}, line, aim));
  /** @type {import("./state.js").State["commentary"]} */
  let messages;
  /** @type {import("../ui/commentary.js").Remark[] | undefined} */
  let remarks;

  /**
   * @param {import("./state.js").State} state
   * @param {number} now
   */
  return (state, now) => {
    const { room, commentary, rewound, whatIf } = state;
    if (commentary !== messages) [messages, remarks] = [commentary, commentary?.reduce(applyCommentary, undefined)];
    // The review has the same words in its caption, and marks the board itself.
    if (state.reviewing) return;
    const on = isCommented(room) && !whatIf;
    const live = on && rewound === undefined && inPlay(room) && state.link === "online";
    showCommentary(line, board, {
      remarks: on ? remarks : [],
      names: (room.result && room.games.at(-1)?.players) || { e: nameOf(room, "e"), r: nameOf(room, "r") },
      short: live ? hurried(room.clock, now - state.clockAt) : undefined,
    });
    setText(aim, live && state.newcomer && !line.hasChildNodes() ? t("commentary.aim") : "");
  };
}
