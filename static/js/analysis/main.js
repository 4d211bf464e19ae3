// The analysis board: one place in a tree of moves, which the board, the engine and the move list follow.

import { api } from "../api.js";
import { Board } from "../board/board.js";
import { FreePlay, fetchMoves, pause } from "../board/free-play.js";
import { describeMove, keepNotation } from "../board/words.js";
import { byId, pageData, recall, remember, setText } from "../dom.js";
import { listenToButtons } from "../replay/buttons.js";
import { describeOpinion } from "../replay/evaluation.js";
import { numbered } from "../replay/game.js";
import { t } from "../text.js";
import { showTurn, swapSeats } from "../ui/seats.js";
import { listenToStepKeys } from "../ui/step-keys.js";
import { listenToBestMoves, renderBestMoves } from "./best-moves.js";
import { listenToKeep, renderLinks } from "./keep.js";
import { cameBack, load, store } from "./storage.js";
import { Study } from "./study.js";
import { Thinker } from "./thinker.js";
import { TreeView } from "./tree-view.js";
import { descendants, endOfLine, pathTo, play, promote, remove, startOfVariation } from "./tree.js";

/** @import { Played } from "../board/free-play.js" */
/** @import { Game } from "../replay/game.js" */
/** @import { Branch, Limits, Listed } from "./tree.js" */

/**
 * @typedef {object} Opening
 * @property {Listed[]} nodes the game's tree, or a root alone
 * @property {Played[]} line the moves that the link leads through
 * @property {string[]} [game] the route of the game, from its room's id on
 * @property {string} address the page's own, without a query
 * @property {string} rulesText
 * @property {Limits} limits
 * @property {number} efforts
 *
 * @typedef {Game & Opening} Page
 */

/** @type {Page} */
const page = pageData("analysis");
const opened = { nodes: page.nodes, at: 0 };
const subject = [...(page.game ?? []), page.nodes[0].position, page.rulesText].join(" ");
const saved = load(subject);
const study = new Study(saved ?? opened, page.limits);
let advising = recall("analysisEngine") !== "off";

const comment = /** @type {HTMLInputElement} */ (byId("comment"));
const board = new Board(byId("board"));
const freePlay = new FreePlay(board, { onMove });
const treeView = new TreeView(page, go);
const thinker = new Thinker(
  { efforts: page.efforts, pause, ask: (position, effort, signal) => api(["analysis", "moves"], { position, rules: page.rules, effort }, signal) },
  renderAdvice,
);

/** @param {string} words */
const tell = (words) => byId("changed").replaceChildren(...keepNotation(words));

/** @param {Branch} node */
const nameOf = (node) => (node.parent ? numbered(page, pathTo(node).length, node.move) : t("replay.start"));

/** @param {Branch | null | undefined} node */
function go(node) {
  if (!node || node === study.at) return;
  study.at = node;
  tell("");
  render();
}

/**
 * Changes the tree, or says which limit forbids that.
 * @param {() => Branch} edit returns the node to show
 * @param {() => string} [done] says what has changed
 */
function change(edit, done = () => "") {
  const limit = study.change(edit);
  const refusal = limit && t("board.refused", { why: t("analysis.limit", { limit, max: page.limits[limit] }) });
  tell(refusal ?? done());
  redraw();
  if (refusal) board.complain(refusal);
}

function redraw() {
  treeView.draw(study.root);
  render();
}

function render() {
  const { at } = study;
  const over = Boolean(at.winner);
  void freePlay.load({ position: at.position, last: at.move, before: at.parent?.position, rules: page.rules, over });
  showTurn(at.position, over);
  treeView.point(at);
  if (comment.value.trim() !== at.comment) comment.value = at.comment;
  const [atStart, atEnd] = [!at.parent, !at.children.length];
  const stuck = { first: atStart, previous: atStart, next: atEnd, last: atEnd, promote: !startOfVariation(at), delete: atStart, undo: !study.canUndo };
  for (const [id, isStuck] of Object.entries(stuck)) byId(id).setAttribute("aria-disabled", String(isStuck));
  void thinker.follow(advising && !over ? at.position : "");
  renderAdvice();
  renderLinks(page, study);
  setText(byId("kept"), store(subject, study.saved) ? "" : t("analysis.notKept"));
}

function renderAdvice() {
  const { at } = study;
  const best = thinker.thought?.moves[0];
  const played = at.parent ? describeMove(at.parent.position, at.move) : t("analysis.toMove", { side: board.turn });
  const outlook = best ? `${describeOpinion(best)}.` : played;
  setText(byId("headline"), ...keepNotation(nameOf(at)));
  setText(byId("detail"), ...keepNotation(at.winner ? t("replay.wouldWin", { side: at.winner }) : outlook));
  byId("engine").setAttribute("aria-pressed", String(advising));
  byId("best").classList.toggle("off", !advising);
  renderBestMoves(at.position, thinker, !advising ? t("analysis.off") : at.winner ? t("analysis.noMoves") : "");
  board.hint(best?.best ?? null);
}

/** @param {Played} played */
function onMove(played) {
  change(() => play(study.at, played));
  // After a move by mouse, the arrow keys go back to stepping through the line.
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && !focused.matches(":focus-visible")) focused.blur();
  return false;
}

/** @param {string} move */
async function playSuggestion(move) {
  const { at } = study;
  try {
    const played = (await fetchMoves(at.position, page.rules)).moves.find((each) => each.move === move);
    if (played && study.at === at) change(() => play(at, played));
    if (board.element.getBoundingClientRect().bottom < 0) scrollTo(0, 0);
  } catch (error) {
    board.complain(/** @type {Error} */ (error).message);
  }
}

const actions = {
  first: () => go(study.root),
  previous: () => go(study.at.parent),
  next: () => go(study.at.children[0]),
  last: () => go(endOfLine(study.at)),
  flip() {
    board.flip(!board.flipped);
    byId("flip").setAttribute("aria-pressed", String(board.flipped));
    swapSeats();
  },
  engine() {
    advising = !advising;
    remember("analysisEngine", advising ? "" : "off");
    render();
  },
  promote() {
    if (!startOfVariation(study.at)) return tell(t("analysis.isMain"));
    change(() => promote(study.at), () => t("analysis.promoted", { main: String(!startOfVariation(study.at)) }));
  },
  delete() {
    const { at } = study;
    if (!at.parent) return tell(t("analysis.pickMove"));
    change(() => remove(at), () => t("analysis.deleted", { n: descendants(at).length, move: nameOf(at) }));
  },
  undo() {
    tell(t("analysis.undone", { done: String(study.canUndo) }));
    study.undo();
    redraw();
  },
  reset() {
    change(() => (study.restore(opened), study.root), () => t("analysis.wasReset"));
    byId("undo").focus();
  },
};

// The first letter typed is a change that can be undone, and those that follow belong to it.
let commented = false;
comment.addEventListener("focus", () => (commented = false));
comment.addEventListener("input", () => {
  const write = () => Object.assign(study.at, { comment: comment.value.trim() });
  if (commented) write();
  else study.change(write);
  commented = true;
  redraw();
});

addEventListener("pagehide", () => void thinker.follow(""));
// A page that Back brings out of the browser's memory may have been worked on since, from another link.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  study.restore(load(subject) ?? study.saved);
  redraw();
});
listenToButtons(actions);
listenToStepKeys(actions, "input, select");
listenToBestMoves(playSuggestion);
listenToKeep(page, study);
if (byId("flip").dataset.near === "r") actions.flip();
if (saved && cameBack()) redraw();
else change(() => page.line.reduce(play, study.root));
