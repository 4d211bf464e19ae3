// Ties the page of a puzzle, a drill or a retried game to the person's progress.

import { all, byId, setText } from "../dom.js";
import { url } from "../link.js";
import { syncProgress } from "../path/progress.js";
import { t } from "../text.js";

/** @import { Note, Progress } from "../path/progress.js" */

/** A puzzle has a number and a task, a drill only a task, and a retry only a game. */
const { number, count, task = "", game } = byId("puzzle").dataset;

/** @param {Progress} progress */
function render({ solved, rating, next }) {
  let n = 0;
  for (const link of all("#puzzles details a")) {
    const each = link.getAttribute("href")?.split("/").at(-1);
    if (!solved.includes(`puzzle/${each}`)) continue;
    n++;
    link.classList.add("solved");
    link.setAttribute("aria-label", t("puzzle.done", { n: each }));
  }
  setText(byId("tally"), t("puzzle.progress", { n, count }));
  setText(byId("rating"), t("puzzle.rating", { n: rating }));
  byId("progress").setAttribute("value", String(n));
  byId("next").setAttribute("href", url("puzzles", next));
}

/** @param {Note[]} notes */
async function sync(notes) {
  const progress = await syncProgress(notes, Number(number ?? 0));
  if (progress && number) render(progress);
  return progress;
}

/** Shows the progress, and says whether the page's task is solved and has not come back. */
export async function arrive() {
  const progress = await sync(game ? [{ type: "retried", game: Number(game) }] : []);
  return Boolean(progress?.solved.includes(task) && !progress.due.includes(task));
}

/**
 * Notes a hint, a slip or the solution. It says whether this try has had help, if the server can tell.
 * @param {"helped" | "solved"} type
 */
export async function record(type) {
  return task ? (await sync([{ type, task }]))?.helped.includes(task) : undefined;
}
