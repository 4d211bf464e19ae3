// Offers a party's spectator its next game, or to follow one of the two who have just played. It has the place of the series.

import { SIDES } from "../../board/position.js";
import { byId, el, setText } from "../../dom.js";
import { url } from "../../link.js";
import { say, t } from "../../text.js";

/**
 * @param {import("../state.js").State} first
 * @returns {(state: import("../state.js").State) => void}
 */
export function startNextGame({ room: { id, party } }) {
  if (!party) return () => {};
  const href = url("r", id, "next");
  const labels = SIDES.map(() => el("span"));
  const followers = SIDES.map((side, i) => el("a", { id: `follow-${side}`, className: "button", href: `${href}?follow=${side}` }, labels[i]));
  const offer = el("div", { id: "next-game" }, el("a", { className: "button", href }, t("watch.nextGame")), ...followers);
  byId("series").after(offer);
  return ({ room }) => {
    [offer.hidden, byId("series").hidden] = [Boolean(room.you), !room.you];
    SIDES.forEach((side, i) => setText(labels[i], ...say("watch.followPlayer", { name: room.seats[side]?.name })));
  };
}
