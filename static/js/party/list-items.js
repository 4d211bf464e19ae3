// The rows that list a game or a person, on the lobby's page and the host's.

import { SIDES } from "../board/position.js";
import { el } from "../dom.js";
import { url } from "../link.js";
import { t } from "../text.js";
import { animalIcon, nameNode } from "./elements.js";
import { doing, nameOf } from "./state.js";
import { legWords, pointsOf } from "./words.js";

/** @import { Game, Member, State } from "./state.js" */

/**
 * @param {State} state
 * @param {Game} game
 */
export const gameItem = (state, game) =>
  ({ ...game, key: game.id, names: SIDES.map((side) => nameOf(state, game.players[side])), pinned: game.id === state.party.pinned });

/** @typedef {ReturnType<typeof gameItem>} GameItem */

/** The results that no board shows, and that need a word. */
const EXPLAINED = ["repetition", "noShow", "left", "forfeit", "corrected", "abandoned", "roomLost"];

/**
 * @param {GameItem} game
 * @param {...(Node | string)} actions
 */
export function gameRow(game, ...actions) {
  const { names, stage, ready, outcome, reason = "", room } = game;
  const players = SIDES.map((side, i) => {
    const mark = stage === "over" ? pointsOf(outcome, side) : ready ? t(ready[side] ? "party.isReady" : "party.notReady") : "";
    return el("p", { className: outcome === side ? "won" : "" }, animalIcon(side), nameNode(names[i]), el("span", { className: "mark" }, mark));
  });
  const notes = [legWords(game), EXPLAINED.includes(reason) && t(`party.reason.${reason}`)].filter(Boolean).join(" · ");
  const why = notes && el("p", { className: "soft" }, notes);
  const link = room && reason !== "roomLost" && el("a", { className: "button", href: stage === "over" ? url("r", room, "games", 1) : url("w", room) },
    t(stage === "over" ? "party.replay" : "party.watch"));
  return el("li", {}, el("div", { className: "players" }, ...players, why), link || "", ...actions);
}

/**
 * @param {State} state
 * @param {Member} member
 */
export function personItem(state, member) {
  const { id, name, bot, muted, here } = member;
  return { key: id, name, bot, here, muted: state.you.host && muted, doing: doing(state, member), mine: id === state.you.member };
}

/** @typedef {ReturnType<typeof personItem>} PersonItem */

/**
 * @param {PersonItem} person
 * @param {...(Node | string)} actions
 */
export function personRow({ name, bot, here, muted, doing, mine }, ...actions) {
  const notes = [mine && t("party.you"), bot && t("party.bot", { n: bot }), t(`party.doing.${doing}`), muted && t("party.muted")];
  return el("li", {},
    el("span", { className: `dot ${here ? doing : "away"}` }),
    el("div", { className: "person" }, nameNode(name), el("p", { className: "soft" }, notes.filter(Boolean).join(" · "))),
    ...actions);
}
