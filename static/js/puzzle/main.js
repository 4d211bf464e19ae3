// A puzzle, a drill or a mistake to try again: the server judges each move and defends, and a wrong move is shown up and taken back.

import { api } from "../api.js";
import { Board } from "../board/board.js";
import { FreePlay, pause } from "../board/free-play.js";
import { parseMove } from "../board/notation.js";
import { describeMove, keepNotation } from "../board/words.js";
import { byId, recall, setText } from "../dom.js";
import { t } from "../text.js";
import { showTurn } from "../ui/seats.js";
import { describeFlaw, refutes, winnerCell } from "./flaw.js";
import { arrive, record } from "./progress.js";
import { apply, begin } from "./state.js";

/** @import { Played } from "../board/free-play.js" */
/** @import { Flaw } from "./flaw.js" */
/** @import { Happening } from "./state.js" */

/** @typedef {{verdict: string, reply?: string, replyPosition: string, left: number, flaw?: Flaw, why?: string}} Answer `why` is the server's own word on the move */

/** How long a move stays in view before the defence answers it, and a refutation before it is taken back. */
const BEAT_MS = 500;
const REFUTATION_MS = 1300;

const page = byId("puzzle");
const route = (page.dataset.route ?? "").split("/");
const board = new Board(byId("board"));
const play = new FreePlay(board, { onMove });
const task = { headline: byId("headline").textContent ?? "", detail: byId("detail").textContent ?? "" };
const start = board.position;

let state = begin(start);

/**
 * @param {string} stage
 * @param {string} headline
 * @param {string} detail
 */
function tell(stage, headline, detail) {
  page.dataset.state = stage;
  // A complaint covers the caption, and is out of date once there is something new to tell.
  board.dismiss();
  setText(byId("headline"), headline);
  setText(byId("detail"), ...keepNotation(detail));
  // The caption is hidden while a move is made, and a hidden live region is silent.
  byId("voice").replaceChildren(`${headline} ${detail}`);
  byId("next").classList.toggle("primary", stage === "solved" || stage === "done");
}

/** @param {Happening} what */
function change(what) {
  state = apply(state, what);
  byId("hint").setAttribute("aria-disabled", String(!state.open));
}

function clearHint() {
  board.mark([]);
  board.hint(null);
}

/** Gives the solver the move. @param {Happening} what */
function offer(what) {
  change(what);
  clearHint();
  showTurn(state.position);
  void play.load({ position: state.position, last: state.moves.at(-1) });
}

/** @param {Played} played */
function onMove(played) {
  change({ type: "moved" });
  clearHint();
  showTurn(played.position, Boolean(played.winner));
  void judge(played.move);
  return false;
}

/** @param {string} move */
async function judge(move) {
  const { turn, position } = state;
  const moves = [...state.moves, move];
  const seen = pause(BEAT_MS);
  try {
    /** @type {Answer} */
    const { verdict, reply, replyPosition, left, why, flaw = { kind: "slow" } } = await api([...route, "moves"], { moves });
    if (verdict !== "solved") await seen;
    if (state.turn !== turn) return;
    if (verdict === "solved") return await celebrate(why);
    if (verdict === "right" && reply) {
      tell("right", t("puzzle.right"), why ?? t("puzzle.left", { n: left }));
      return offer({ type: "turn", moves: [...moves, reply], position: replyPosition });
    }
    change({ type: "wrong" });
    void record("helped");
    tell("wrong", t("puzzle.wrong"), why ?? describeFlaw(flaw, { position, move, reply }));
    if (refutes(flaw)) board.show({ position: replyPosition, last: reply });
    if (flaw.kind === "gaveAway") board.mark([winnerCell(position, move)]);
    await pause(flaw.kind === "slow" ? BEAT_MS : REFUTATION_MS);
    if (state.turn === turn) offer({ type: "again" });
  } catch (error) {
    if (state.turn !== turn) return;
    offer({ type: "again" });
    board.complain(/** @type {Error} */ (error).message);
  }
}

/**
 * Only the server knows of help before a reload, or in another browser.
 * @param {string} [why]
 */
async function celebrate(why) {
  const { turn } = state;
  const known = await record("solved");
  const helped = state.helped || known;
  if (state.turn !== turn) return;
  tell("solved", t("puzzle.solved"), why ?? (helped === undefined ? "" : t("puzzle.praise", { helped: Number(helped) })));
  byId("next").focus({ preventScroll: true });
}

/** The first hint points at the animal, and the second shows its move. */
async function giveHint() {
  if (!state.open) return;
  change({ type: "hintAsked" });
  const { turn, hints: level, moves, position } = state;
  try {
    const { best } = await api([...route, "hints"], { moves });
    if (state.turn !== turn || !state.open || state.hints !== level) return;
    const from = parseMove(best)?.from ?? "";
    change({ type: "hintGiven" });
    void record("helped");
    board.mark(level === 1 ? [from] : []);
    board.hint(level === 1 ? null : best);
    tell("hinted", t("puzzle.hinted"), level === 1 ? t("puzzle.hintFrom", { from }) : `${best} · ${describeMove(position, best)}`);
  } catch (error) {
    if (state.turn === turn) change({ type: "hintFailed" });
    board.complain(/** @type {Error} */ (error).message);
  }
}

byId("hint").addEventListener("click", giveHint);
byId("restart").addEventListener("click", () => {
  tell("asking", task.headline, task.detail);
  offer({ type: "turn", moves: [], position: start });
});
document.getElementById("play-out")?.closest("form")?.addEventListener("formdata", ({ formData }) => {
  formData.set("name", recall("name"));
  formData.set("level", recall("level") || "1");
});
byId("detail").replaceChildren(...keepNotation(task.detail));
offer({ type: "turn", moves: [], position: start });
void arrive().then((solved) => {
  if (solved && page.dataset.state === "asking") tell("done", task.headline, t("puzzle.solvedBefore"));
});
