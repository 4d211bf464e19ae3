// A drill that is answered by a choice. The board takes no move, since its preview would give the answer away.

import { Board } from "../board/board.js";
import { keepNotation } from "../board/words.js";
import { all, byId, pageData, setText } from "../dom.js";
import { arrive, record } from "../puzzle/progress.js";
import { t } from "../text.js";

/** @type {{marks: string[], answer: string, clue: string, why: string, push: string, after: string, nearest: string[]}} */
const question = pageData("question");
const page = byId("puzzle");
const board = new Board(byId("board"));
const choices = all("#choices button");

/** @param {"wrong" | "solved"} stage @param {string} headline @param {string} detail */
function tell(stage, headline, detail) {
  page.dataset.state = stage;
  setText(byId("headline"), headline);
  setText(byId("detail"), ...keepNotation(detail));
}

/** @param {HTMLElement} choice */
function choose(choice) {
  if (choice.getAttribute("aria-disabled")) return;
  if (choice.dataset.choice !== question.answer) {
    choice.setAttribute("aria-disabled", "true");
    void record("helped");
    return tell("wrong", t("puzzle.wrong"), question.clue);
  }
  for (const other of choices) other.setAttribute("aria-disabled", "true");
  choice.classList.add("primary");
  void record("solved");
  if (question.after) board.show({ position: question.after, last: question.push });
  board.mark(question.after ? question.nearest : question.marks);
  tell("solved", t("puzzle.right"), question.why);
  byId("next").classList.add("primary");
  byId("next").focus({ preventScroll: true });
}

for (const choice of choices) choice.addEventListener("click", () => choose(choice));
byId("detail").replaceChildren(...keepNotation(byId("detail").textContent ?? ""));
board.mark(question.marks);
page.dataset.state = "asking";
void arrive();
