// The dialog in which a host decides a game, corrects its result or pins it on the wall.

import { SIDES } from "../board/position.js";
import { el } from "../dom.js";
import { say, t } from "../text.js";
import { closeDialogs } from "../ui/dialog.js";
import { currentState } from "./connection.js";
import { showDialog } from "./dialogs.js";
import { button } from "./elements.js";
import { commandButton } from "./host-dialogs.js";
import { gameById } from "./state.js";

/** @import { GameItem } from "./list-items.js" */

/** @type {{game: GameItem, heading: HTMLElement, asking: boolean} | undefined} The game as the dialog shows it. */
let shown;

/**
 * @param {GameItem} game
 * @param {string} outcome
 */
function outcomeWords({ names }, outcome) {
  return outcome === "e" || outcome === "r" ? say("partyhost.wins", { name: names[SIDES.indexOf(outcome)] }) : [t(`partyhost.${outcome}`)];
}

/** @param {GameItem} game */
export function manageGame(game) {
  const { id, players, names, stage, outcome, tournament, pinned } = game;
  const over = stage === "over";
  const opened = { game, heading: el("p", { className: "soft" }, ...say("partyhost.between", { e: names[0], r: names[1] })), asking: false };
  /** @type {(label: (string | Node)[], type: string, fields: object) => HTMLButtonElement} */
  const choice = (label, type, fields) => commandButton(label, type, { game: id, ...fields }, (asking) => {
    opened.asking = asking;
    followGame();
  });
  // With `was`, the server refuses a decision that crosses the game's end on its way.
  const was = outcome ?? "playing";
  const pin = choice([t(pinned ? "partyhost.unpin" : "partyhost.pin")], "pin", { on: !pinned });
  const forfeits = SIDES.map((side, i) => choice(say("partyhost.forfeit", { name: names[i] }), "forfeit", { member: players[side] }));
  const outcomes = [...SIDES, "draw", "none"].map((other) =>
    Object.assign(choice(outcomeWords(game, other), "correct", { outcome: other, was }), { disabled: other === outcome }));
  showDialog(t(over ? "partyhost.correct" : "partyhost.decide"), opened.heading,
    ...(over ? [] : [pin, ...forfeits]), ...outcomes,
    ...(over && tournament ? [el("p", { className: "soft" }, t("partyhost.correctWhy"))] : []));
  shown = opened;
}

/** Takes the dialog's choices away once its game has another result, or has been called off, and says which. */
export function followGame() {
  if (!shown?.heading.closest("dialog[open]") || shown.asking) return;
  const { game, heading } = shown;
  const now = gameById(currentState(), game.id);
  // An old result only leaves the list.
  if (now ? now.outcome === game.outcome : game.stage === "over") return;
  shown = undefined;
  const news = now?.outcome ? el("p", {}, el("b", {}, ...outcomeWords(game, now.outcome))) : "";
  const change = !now ? "calledOff" : game.stage === "over" ? "corrected" : "ended";
  showDialog(t(`partyhost.meanwhile.${change}`), heading, el("div", { role: "status" }, news), button(t("partyhost.understood"), closeDialogs));
}
