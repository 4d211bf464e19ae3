// The two rows of buttons and words that go with a board. The buttons of each
// step stand in the row that the step before left free, so a double tap never
// lands on the next one.

import { all, setText } from "../dom.js";
import { t } from "../text.js";
import { parseMove, RESERVE } from "./notation.js";
import { IDLE, losesGame } from "./picker.js";
import { parsePosition } from "./position.js";
import { describeOutcome, describeTally, facingName, keepNotation } from "./words.js";

/** @import { Board } from "./board.js" */

export class Controls {
  /**
   * @param {Board} board
   * @param {HTMLElement} element
   */
  constructor(board, element) {
    this.board = board;
    this.element = element;
    this.input = /** @type {HTMLInputElement} */ (all("input", element)[0]);
    this.facings = all("[data-way]", element);

    for (const button of all("[data-pick]", element)) {
      button.addEventListener("click", () => this.#act(button.dataset.pick ?? ""));
    }
    for (const button of this.facings) {
      const facing = () => button.dataset.facing ?? "";
      button.addEventListener("click", () => board.picker && board.choose(board.picker.face(board.pick, facing())));
      button.addEventListener("focus", () => board.turnGhost(facing()));
      button.addEventListener("pointerenter", () => this.focusFacing(facing()));
    }
    // A disabled button gets no clicks, so its row takes them, to say why it is disabled.
    element.addEventListener("click", ({ x, y }) => {
      const button = all(":disabled", element).find((each) => {
        const { left, right, top, bottom } = each.getBoundingClientRect();
        return x > left && x < right && y > top && y < bottom;
      });
      const act = button?.dataset.pick;
      if (act === "withdraw") board.explain(act, board.pick.from, RESERVE);
      else if (button) board.explain(act ? "line" : "facing");
    }, true);
    all("form", element)[0].addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  /** @param {string} act */
  #act(act) {
    const { board } = this;
    const { picker, pick } = board;
    const from = pick.from ?? "";
    if (!picker) return;
    if (act === "turn") board.choose(picker.aim(from, from));
    else if (act === "withdraw") board.choose({ stage: "withdraw", from });
    else if (act === "push") board.choose({ stage: "push", from, push: picker.pushes(from)[0] });
    else if (act === "other") board.choose(picker.otherWay(pick));
    else board.choose(act === "cancel" ? IDLE : picker.confirm(pick));
  }

  #submit() {
    const next = this.board.picker?.type(this.input.value) ?? "wait";
    const { from, to, push } = parseMove(this.input.value) ?? {};
    // A plain entry is not refused for what is said against an entry push.
    if (typeof next === "string") return this.board.explain(next, from === RESERVE && !push ? "" : from, to);
    this.input.value = "";
    this.board.choose(next);
  }

  /** @param {string} facing */
  focusFacing(facing) {
    this.facings.find((button) => button.dataset.facing === facing)?.focus({ preventScroll: true });
  }

  /**
   * Gives the focus to the button that carries the move on. Where that would
   * lose the game, Cancel gets it instead.
   */
  focus() {
    const { stage, facing = "", push } = this.board.pick;
    if (stage === "face") return this.focusFacing(facing);
    this.#button(stage === "sure" || push?.why ? "cancel" : "confirm").focus({ preventScroll: true });
  }

  /** @param {string} act */
  #button(act) {
    return all(`[data-pick=${act}]`, this.element)[0];
  }

  /**
   * @param {string} complaint shown in place of the prompt, if not ""
   * @returns {string} all that the controls now say
   */
  render(complaint) {
    const { board, element } = this;
    const { picker, pick } = board;
    const { from = "", push } = pick;
    const stage = board.pending ? "pending" : picker ? pick.stage : complaint ? "refused" : "off";
    const words = this.#words(stage, complaint);
    element.dataset.stage = stage;
    element.dataset.tone = complaint || push?.why || (push && losesGame(push)) ? "bad" : "";
    all(".controls-words", element).forEach((node, i) => setText(node, ...keepNotation(words[i])));

    const onBoard = stage === "place" && from !== RESERVE;
    element.toggleAttribute("data-holding", onBoard);
    const shown = {
      turn: onBoard,
      withdraw: onBoard,
      push: onBoard,
      anyway: stage === "sure",
      cancel: !!from,
      other: stage === "push" && picker?.otherWay(pick) !== pick,
      confirm: stage === "withdraw" || (stage === "push" && !push?.why),
    };
    for (const [act, isShown] of Object.entries(shown)) this.#button(act).hidden = !isShown;
    this.#button("withdraw").toggleAttribute("disabled", !picker?.dests(from).includes(RESERVE));
    this.#button("push").toggleAttribute("disabled", !picker?.pushes(from).length);
    setText(this.#button("confirm"), t(push ? "board.push" : "board.withdraw"));

    for (const button of this.facings) {
      const facing = board.facingOf(button.dataset.way ?? "");
      button.hidden = stage !== "face";
      button.dataset.facing = facing;
      button.toggleAttribute("disabled", !picker?.canFace(pick, facing));
      button.setAttribute("aria-label", t("board.face", { facing: facingName(facing) }));
      all(".animal", button)[0].dataset.side = board.turn;
    }
    return words.join(" ").trim();
  }

  /**
   * @param {string} stage
   * @param {string} complaint
   * @returns {string[]} the upper row's headline and detail, and the lower row's note
   */
  #words(stage, complaint) {
    const { picker, pick, position, turn: side } = this.board;
    const { from = "", to = "", push } = pick;
    if (complaint) return ["", complaint, ""];
    if (stage === "off") return ["", "", ""];
    if (push && stage === "sure") return ["", "", t("board.ask.sure", { winner: push.winner ?? "" })];
    if (push && picker?.playsPush(pick, push.line[0].cell)) return [describeTally(push), t("board.push.again"), ""];
    if (push) return [describeTally(push), describeOutcome(push), push.why ? t("board.push.illegal", { why: push.why }) : ""];
    if (stage === "place" && from === RESERVE) return ["", t("board.ask.enter"), ""];
    const why = parsePosition(position).withdrawn.includes(side) && picker?.why(from, RESERVE);
    if (stage === "place") return ["", "", why ? t("board.noWithdrawal", { why }) : t("board.ask.place")];
    return ["", t("board.ask." + stage, { side, from, to }), ""];
  }
}
