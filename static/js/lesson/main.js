// Walks a newcomer through the lesson's steps, on a board with the real rules.

import { Board } from "../board/board.js";
import { FreePlay, pause } from "../board/free-play.js";
import { applyMove } from "../board/position.js";
import { keepNotation } from "../board/words.js";
import { all, byId, el, remember, setText } from "../dom.js";
import { syncProgress } from "../path/progress.js";
import { t } from "../text.js";
import { apply, UNBEGUN } from "./state.js";
import { positionAt, STEPS } from "./steps.js";

/** @import { Played } from "../board/free-play.js" */
/** @import { Pick } from "../board/picker.js" */

/** How long a move stays in view before the rhinos answer it, or it is taken back. */
const BEAT_MS = 650;

const board = new Board(byId("board"), { onPick });
const play = new FreePlay(board, { onMove });
const progress = /** @type {HTMLProgressElement} */ (byId("progress"));
const [onward] = all(".lesson-onward");

let state = UNBEGUN;

/**
 * Begins the next step.
 * @param {string} position the position that the step before left
 * @param {string} last
 */
function begin(position, last) {
  state = apply(state, { type: "next", position, last });
  play.load(state.scene);
  board.mark(STEPS[state.index].marks);
  explain("task");
}

/** @param {"task" | "moral"} part */
function explain(part) {
  const { name } = STEPS[state.index];
  setText(byId("topic"), t(`lesson.${name}.title`));
  setText(byId("coach"), el("span", {}, ...keepNotation(t(`lesson.${name}.${part}`))));
  byId("coach").classList.toggle("moral", state.passed);
  onward.classList.toggle("shown", state.passed);
  progress.max = STEPS.length;
  progress.value = state.index + Number(state.passed);
  progress.setAttribute("aria-label", t("lesson.progress", { n: state.index + 1, count: STEPS.length }));
}

function pass() {
  const isLast = state.index === STEPS.length - 1;
  state = apply(state, { type: "passed" });
  board.mark([]);
  board.hint(null);
  byId("next").hidden = isLast;
  byId("finish").hidden = byId("rules").hidden = !isLast;
  explain("moral");
  byId(isLast ? "finish" : "next").focus();
  if (isLast) remember("learned", "1");
  void syncProgress(isLast ? [{ type: "learned" }, { type: "step", step: 0 }] : [{ type: "step", step: state.index + 1 }]);
}

/**
 * Moves the marks on as the move takes shape, and notices a push that is only tried.
 * @param {Pick} pick
 */
function onPick({ stage, from, push }) {
  const { marks, goals, refused } = STEPS[state.index];
  if (state.passed) return;
  if (refused && push && goals.includes(push.move)) return pass();
  board.mark(stage === "idle" ? marks : stage === "place" ? marks.filter((mark) => mark !== from) : []);
}

/** @param {Played} played */
function onMove({ move, position }) {
  const { goals, reply } = STEPS[state.index];
  board.mark([]);
  if (!goals.includes(move)) takeBack();
  else if (reply) answer(position, reply);
  else pass();
  return false;
}

/**
 * @param {string} position
 * @param {string} reply
 */
async function answer(position, reply) {
  void syncProgress([{ type: "step", step: state.index + 1 }]);
  await pause(BEAT_MS);
  begin(applyMove(position, reply), reply);
}

async function takeBack() {
  const from = state.scene;
  await pause(BEAT_MS);
  if (from !== state.scene) return;
  await play.load(state.scene);
  if (state.passed) return;
  board.hint(STEPS[state.index].goals[0]);
  board.complain(t("lesson.retry"));
}

byId("next").addEventListener("click", () => {
  begin(board.position, board.last);
  board.focusCell(STEPS[state.index].marks[0]);
});
void syncProgress().then((known) => {
  const index = known && STEPS[known.step] ? known.step : 0;
  state = { ...state, index: index - 1 };
  begin(positionAt(index), STEPS[index - 1]?.reply ?? "");
});

// Without it, the lesson still leads back to the room.
const room = document.getElementById("take-seat")?.dataset.room;
if (room) import("./seat.js").then(({ offerSeat }) => offerSeat(room)).catch(() => {});
