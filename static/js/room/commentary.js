// The line of commentary under the board, and its marks. The page loads this only for those who get it.

import { byId, el, setText } from "../dom.js";
import { loadTexts, t } from "../text.js";
import { applyCommentary, hurried, showCommentary } from "../ui/commentary.js";
import { inPlay, isCommented } from "./state.js";
import { nameOf } from "./status.js";

/** @import { State } from "./state.js" */

/**
 * What `showCommentary` needs to know of a room.
 * @param {State} state
 * @param {number} now
 */
export function commentaryOf({ room, commentary, rewound, whatIf, link, clockAt }, now) {
  const on = isCommented(room) && !whatIf;
  const latest = rewound === undefined;
  return {
    remarks: on ? commentary?.reduce(applyCommentary, undefined) : [],
    names: (room.result && room.games.at(-1)?.players) || { e: nameOf(room, "e"), r: nameOf(room, "r") },
    short: on && latest && inPlay(room) && link === "online" ? hurried(room.clock, now - clockAt) : undefined,
    ended: latest && Boolean(room.result),
  };
}

/** @param {import("./main.js").Page} page */
export async function startCommentary({ board }) {
  await loadTexts("commentary");
  const [line, aim] = [el("span", { role: "status" }), el("span", { className: "soft" })];
  byId("commentary").append(el("p", {}, line, aim));

  return (/** @type {State} */ state, /** @type {number} */ now) => {
    // The review has the same words in its caption, and marks the board itself.
    if (state.reviewing) return;
    showCommentary(line, board, commentaryOf(state, now));
    setText(aim, state.newcomer && inPlay(state.room) && !line.hasChildNodes() ? t("commentary.aim") : "");
  };
}
