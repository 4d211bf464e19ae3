// The engine's best moves: each in words, then what it leads to, then in notation.

import { parsePosition } from "../board/position.js";
import { describeMove, keepNotation } from "../board/words.js";
import { all, byId, el, setText } from "../dom.js";
import { describeOpinion } from "../replay/evaluation.js";
import { t } from "../text.js";

/** @import { Candidate, Thinker } from "./thinker.js" */

const buttons = all("#best button");

/** @param {(move: string) => void} onPick */
export function listenToBestMoves(onPick) {
  for (const button of [...buttons, byId("suggestion")]) {
    // The engine may change its mind under a finger, which means the move that it came down on.
    let pressed = "";
    button.addEventListener("pointerdown", () => (pressed = button.dataset.move ?? ""));
    button.addEventListener("click", (event) => {
      const move = event.detail ? pressed : button.dataset.move;
      if (move) onPick(move);
    });
  }
}

/**
 * @param {string} position
 * @param {Thinker} thinker
 * @param {string} idle why there is no advice, or ""
 */
export function renderBestMoves(position, { thought, busy }, idle) {
  const { moves = [], depth = 0, trouble = "" } = thought ?? {};
  const progress = depth ? t("analysis.depth", { n: depth, more: String(busy) }) : trouble || t("analysis.thinking");
  setText(byId("thinking"), idle || progress);
  byId("best").ariaBusy = String(busy);

  buttons.forEach((button, i) => {
    // A button that hid while the engine thinks would drop the keyboard's focus.
    button.hidden = !moves[i] && button !== document.activeElement;
    button.dataset.move = moves[i]?.best ?? "";
    setText(button, ...(moves[i] ? describe(position, moves[i]) : [idle || t("analysis.thinking")]));
  });
  const suggestion = byId("suggestion");
  suggestion.dataset.move = moves[0]?.best ?? "";
  suggestion.setAttribute("aria-disabled", String(!moves.length));
  setText(suggestion, `${t("replay.suggestion", { kind: "best" })} `, el("b", { translate: false }, moves[0]?.best ?? "–"));
}

/**
 * @param {string} position
 * @param {Candidate} candidate
 */
function describe(position, candidate) {
  const side = parsePosition(position).turn;
  const opinion = describeOpinion(candidate);
  // Only a forced win is certain.
  const n = Math.min(99, Math.max(1, Math.round(100 * (side === "e" ? candidate.chance : 1 - candidate.chance))));
  return [
    el("b", {}, ...keepNotation(describeMove(position, candidate.best))),
    el("span", {}, `${candidate.win ? opinion : t("analysis.chance", { opinion, n, side })}.`),
    el("code", { translate: false }, candidate.line.slice(0, 6).join(" ")),
  ];
}
