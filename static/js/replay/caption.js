// The words under the board: the commentary, the move, what the engine makes of it, and a move to try.

import { describeMove, keepNotation } from "../board/words.js";
import { byId, el, setText } from "../dom.js";
import { t } from "../text.js";
import { claimsOf, remarkAt, wordsOf } from "../ui/commentary.js";
import { at, sceneAt } from "../ui/cursor.js";
import { describeOpinion } from "./evaluation.js";
import { numbered } from "./game.js";
import { describeLossAhead } from "./summary.js";

/** @import { Analysis, Review } from "./analysis.js" */
/** @import { Cursor } from "../ui/cursor.js" */
/** @import { Game } from "./game.js" */

/**
 * The best move from here, the better one in place of the last, or a visit to the turning point.
 * @typedef {{kind: "best" | "better" | "turning", from: Cursor, move: string}} Suggestion
 */

/**
 * @typedef {object} Caption
 * @property {import("../ui/commentary.js").Remark} [remark] the commentary on the move
 * @property {(string | Node)[]} [words] that remark, or else what the move does
 * @property {string} headline
 * @property {string} detail
 * @property {string} [judgement]
 * @property {string} [comment] the record's own
 * @property {Suggestion} [suggestion]
 * @property {boolean} [awaited] a suggestion may be on its way
 */

/**
 * @param {Game} game
 * @param {Cursor} cursor
 * @param {Analysis} analysis
 * @returns {Caption}
 */
export function captionAt(game, cursor, analysis) {
  const { ply, depth } = cursor;
  if (depth) return captionOfLine(game, cursor, analysis);
  const [before, opinion] = [analysis.review?.plies[ply - 1], analysis.review?.plies[ply]];
  const atEnd = ply === game.moves.length;
  const ending = atEnd && opinion ? describeLossAhead(game, opinion) : "";
  const remark = remarkAt(game.remarks, game.positions[ply]);
  return {
    remark,
    words: remark ? wordsOf(claimsOf(remark), game.names ?? {}) : keepNotation(ply ? describeMove(game.positions[ply - 1], game.moves[ply - 1]) : t("replay.invite")),
    headline: ply ? numbered(game, ply) : t("replay.start"),
    judgement: before?.judgement,
    // A record's comment stands in the place of the detail, and so does the result unless it belies the board.
    detail: game.comments?.[ply] ? "" : atEnd ? ending : ply && ply <= (game.book ?? 0) ? t("replay.book") : opinion && ply ? `${describeOpinion(opinion)}.` : "",
    comment: game.comments?.[ply],
    suggestion: ply < (game.book ?? 0) ? undefined : analysis.review && suggestionAt(game, ply, analysis.review),
  };
}

/**
 * @param {Game} game
 * @param {number} ply
 * @param {Review} review
 * @returns {Suggestion | undefined}
 */
function suggestionAt(game, ply, { plies, turningPoint }) {
  const [before, { best }] = [plies[ply - 1], plies[ply]];
  if (before?.judgement && before.best) return { kind: "better", from: at(game, ply - 1), move: before.best };
  if (ply === game.moves.length && turningPoint !== undefined) {
    return { kind: "turning", from: at(game, turningPoint), move: game.moves[turningPoint] };
  }
  return best ? { kind: "best", from: at(game, ply), move: best } : undefined;
}

/**
 * @param {Game} game
 * @param {Cursor} cursor
 * @param {Analysis} analysis
 * @returns {Caption}
 */
function captionOfLine(game, cursor, analysis) {
  const { move, winner } = cursor.line[cursor.depth - 1];
  const headline = t("replay.whatIf", { move: numbered(game, cursor.ply + cursor.depth, move) });
  if (winner) return { headline, detail: t("replay.wouldWin", { side: winner }) };
  const opinion = analysis.opinionOf(sceneAt(game, cursor).position);
  return {
    headline,
    detail: opinion ? `${describeOpinion(opinion)}.` : t("replay.private"),
    suggestion: opinion?.best ? { kind: "best", from: cursor, move: opinion.best } : undefined,
    awaited: true,
  };
}

/** @param {Caption} caption */
export function renderCaption({ remark, words = [], headline, judgement = "", detail, comment, suggestion, awaited }) {
  // The board itself tells a screen reader what each move does.
  byId("remark").setAttribute("aria-live", remark ? "polite" : "off");
  setText(byId("remark"), ...words);
  setText(byId("headline"), ...keepNotation(headline));
  setText(byId("judgement"), judgement && ` ${t("replay.judgement", { judgement })}`);
  byId("judgement").dataset.judgement = judgement;
  setText(byId("detail"), ...keepNotation(detail), ...(comment ? [el("bdi", {}, comment)] : []));

  const button = byId("suggestion");
  // The button comes back with the engine's answer, and hiding it meanwhile would drop the keyboard's
  // focus, or move its neighbour under a finger.
  button.hidden = !suggestion && !awaited && !button.matches(":focus-visible");
  button.setAttribute("aria-disabled", String(!suggestion));
  button.dataset.kind = suggestion?.kind ?? "best";
  setText(button, `${t("replay.suggestion", { kind: button.dataset.kind })} `, el("b", { translate: false }, suggestion?.move ?? "–"));
}
