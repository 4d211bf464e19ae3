// "This is my seat": asking for a seat, answering, and telling the first browser. It loads when first needed.

import { SIDES } from "../board/position.js";
import { byId, el, recall, remember, setText } from "../dom.js";
import { loadTexts, say, t } from "../text.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";

/** @import { Page } from "./main.js" */

await loadTexts("seat");

const dialog = /** @type {HTMLDialogElement} */ (byId("extra-dialog"));
/** What the dialog was last opened for without being asked, so that it comes up once for each. */
let shown = "";
let wasNewcomer = false;

/**
 * @param {string} title
 * @param {(Node | string)[]} words
 * @param {[label: string, action?: () => void, style?: string][]} choices
 */
function ask(title, words, choices) {
  const buttons = choices.map(([label, action, style = ""]) =>
    el("button", { type: "button", className: `button ${style}`, onclick: () => (closeDialogs(), action?.()) }, label),
  );
  setText(byId("extra-dialog-title"), t(title));
  byId("extra").replaceChildren(el("p", {}, ...words), el("div", { className: "stack" }, ...buttons));
  dialog.dataset.shows = title;
  openDialog(dialog.id);
}

/**
 * Opens whatever the guest can do about a seat at this moment.
 * @param {Page} page
 */
export function open({ state, send }) {
  const { room, presence } = state();
  const { asking, asked, askedFor = "e", shared, lost } = room.seating ?? {};
  const answer = (/** @type {boolean} */ on) => () => send({ type: "answerSeat", code: asking ?? asked, on });
  if (asking) return ask("seat.asking", say("seat.askingHow", { code: asking }), [[t("seat.wait")], [t("seat.takeBack"), answer(false)]]);
  if (asked && room.you === askedFor) {
    return ask("seat.asked", say("seat.askedMine", { code: asked }), [[t("seat.itIsMe")], [t("seat.refuse"), answer(false), "danger"]]);
  }
  if (asked) {
    const words = say("seat.askedHow", { name: room.seats[askedFor]?.name, code: asked });
    return ask("seat.asked", words, [[t("seat.letIn"), answer(true), "primary"], [t("seat.refuse"), answer(false)]]);
  }
  if (shared) {
    const throwOut = () => ask("seat.throwOutAsk", [t("seat.throwOutHow")], [[t("seat.throwOut"), () => send({ type: "throwOut" }), "danger"], [t("seat.cancel")]]);
    const accept = () => remember("sharedSeat", `${room.id} ${shared}`);
    return ask("seat.shared", [t("seat.sharedHow", { n: shared })], [[t("seat.itWasMe"), accept, "primary"], [t("seat.throwOut"), throwOut, "danger"]]);
  }
  if (lost && lost !== "carried") return ask("seat.noSeat", [t("seat.lost", { why: lost })], [[t("seat.ok")]]);
  /** @type {Parameters<typeof ask>[2]} */
  const choices = SIDES.filter((side) => presence?.seats[side]?.here === false).map((side) => [
    t("seat.iAm", { name: `\u2068${room.seats[side]?.name}\u2069` }),
    () => send({ type: "askSeat", side }),
    "primary",
  ]);
  ask("seat.mine", [t(choices.length ? "seat.mineHow" : "seat.nobodyAway")], [...choices, [t("seat.cancel")]]);
}

/**
 * Brings up each new question or notice, and takes it away once it has been settled.
 * @param {Page} page
 */
export function follow(page) {
  const { room } = page.state();
  const { asking, asked, shared, lost, newcomer = false } = room.seating ?? {};
  const unseen = shared && recall("sharedSeat") !== `${room.id} ${shared}` && `shared ${shared}`;
  const due = asking ?? asked ?? (unseen || lost) ?? "";
  if (due !== shown) {
    if (dialog.open && dialog.dataset.shows?.startsWith("seat.")) dialog.close();
    if (due === "carried") toast(t("seat.lost", { why: lost }));
    else if (due) open(page);
    else if (shown.startsWith("shared") && !shared) toast(t("seat.undone"));
  }
  if (newcomer && !wasNewcomer && shown) toast(t("seat.welcome"));
  [shown, wasNewcomer] = [due, newcomer];
}
