// The replay page: one cursor through the game, which the board, the caption and the review follow.

import { Board } from "../board/board.js";
import { FreePlay, fetchMoves } from "../board/free-play.js";
import { all, byId, pageData, recall, remember } from "../dom.js";
import { markRemark } from "../ui/commentary.js";
import { at, play, sceneAt, step } from "../ui/cursor.js";
import { showTurn, swapSeats } from "../ui/seats.js";
import { listenToStepKeys } from "../ui/step-keys.js";
import { Analysis } from "./analysis.js";
import { listenToButtons } from "./buttons.js";
import { captionAt, renderCaption } from "./caption.js";
import { sideToKeep } from "./game.js";
import { renderLinks } from "./links.js";
import { MoveLinks } from "./move-links.js";
import { ReviewCard } from "./review.js";

/** @import { Played } from "../board/free-play.js" */
/** @import { Cursor } from "../ui/cursor.js" */
/** @import { Game } from "./game.js" */

/** @type {Game & {ply: number}} */
const game = pageData("replay");
// Comments can be most of a record, so the page carries them only once, in its move list.
game.comments = Object.fromEntries(all("#moves [data-comment]").map((p) => [p.dataset.comment, p.textContent]));
let cursor = at(game, game.ply);

const board = new Board(byId("board"));
const handlers = { onMove, forces: recall("replayForces") === "1" };
const freePlay = new FreePlay(board, handlers);
const analysis = new Analysis(game, renderWords);
const review = game.moves.length ? new ReviewCard(game, analysis, (ply) => go(at(game, ply)), jumpTo, new MoveLinks(game, jumpTo)) : undefined;

/** @param {Cursor} next */
function go(next) {
  if (JSON.stringify(next) === JSON.stringify(cursor)) return;
  cursor = next;
  renderBoard();
  renderWords();
  renderLinks(cursor, board.position, sideToKeep(game, cursor));
}

/** @param {number} ply */
function jumpTo(ply) {
  go(at(game, ply));
  // At once, since a tap during a smooth scroll would land on whatever is passing.
  if (board.element.getBoundingClientRect().top < 0) scrollTo(0, 0);
}

function renderBoard() {
  const scene = sceneAt(game, cursor);
  void freePlay.load(scene);
  showTurn(scene.position, scene.over);
  byId("forces").setAttribute("aria-pressed", String(handlers.forces));
}

function renderWords() {
  const { ply, line, depth } = cursor;
  const caption = captionAt(game, cursor, analysis);
  renderCaption(caption);
  markRemark(board, caption.remark);
  board.hint(depth && caption.suggestion ? caption.suggestion.move : null);
  review?.point(ply);

  const atEnd = !depth && ply === game.moves.length;
  const stuck = { first: !depth && !ply, previous: !depth && !ply, next: depth ? depth === line.length : atEnd, last: atEnd };
  for (const [id, isStuck] of Object.entries(stuck)) byId(id).setAttribute("aria-disabled", String(isStuck));
  if (!depth && document.activeElement === byId("resume")) byId("next").focus({ preventScroll: true });
  byId("resume").hidden = !depth;
  byId("verdict").hidden = !atEnd;
  document.body.classList.toggle("trying", depth > 0);
}

/** @param {Played} played */
function onMove(played) {
  go(play(game, cursor, played));
  // After a move by mouse, the arrow keys go back to stepping through the game.
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && !focused.matches(":focus-visible")) focused.blur();
  return false;
}

async function playSuggestion() {
  const asked = cursor;
  const { suggestion } = captionAt(game, cursor, analysis);
  if (!suggestion) return;
  if (suggestion.kind === "turning") return go(step(game, suggestion.from, 1));
  const before = sceneAt(game, suggestion.from);
  try {
    const { moves } = await fetchMoves(before.position, game.rules);
    const played = moves.find(({ move }) => move === suggestion.move);
    if (!played || cursor !== asked) return;
    // By way of the position before, so that the bad move slides back and the better one in.
    board.show(before);
    go(play(game, suggestion.from, played));
  } catch (error) {
    board.complain(/** @type {Error} */ (error).message);
  }
}

const actions = {
  first: () => go(at(game, 0)),
  previous: () => go(step(game, cursor, -1)),
  next: () => go(step(game, cursor, 1)),
  last: () => go(at(game, game.moves.length)),
  resume: () => go(at(game, cursor.ply)),
  suggestion: playSuggestion,
  flip() {
    board.flip(!board.flipped);
    byId("flip").setAttribute("aria-pressed", String(board.flipped));
    swapSeats();
    renderWords();
  },
  forces() {
    handlers.forces = !handlers.forces;
    remember("replayForces", handlers.forces ? "1" : "");
    board.forces(null);
    renderBoard();
  },
};

/** The server writes the game's date in UTC, since it does not know the reader's time zone. */
function showLocalDate() {
  const began = /** @type {HTMLTimeElement | null} */ (document.getElementById("began"));
  if (began) began.textContent = new Date(began.dateTime).toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
}

listenToButtons(actions);
// The board keeps the arrow keys to itself while one of its cells has the focus.
listenToStepKeys(actions, "input, select");
showLocalDate();
renderBoard();
renderWords();
void review?.fetch();
