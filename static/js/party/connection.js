// The party's socket: it holds the page's state, and passes every message through `apply`.

import { byId, pageData, setText } from "../dom.js";
import { socketUrl } from "../link.js";
import { connect } from "../socket.js";
import { t } from "../text.js";
import { apply } from "./state.js";

/** @import { State } from "./state.js" */

const TICK_MS = 250;

let state = apply(undefined, pageData("party-data").state, performance.now());

export const partyId = state.party.id;

/** The state at this moment, for what a tap or a timer starts. */
export const currentState = () => state;

/**
 * Draws the page now and whenever the party changes.
 * @param {object} page
 * @param {(state: State) => void} [page.render]
 * @param {(state: State, now: number) => void} page.tick keeps the countdowns and the boards going
 * @param {"boards" | "topBoards"} [page.boards] asks for the position of every game, or of a few
 */
export function followParty({ render, tick, boards }) {
  const drawTime = () => tick(state, performance.now());
  const draw = () => {
    render?.(state);
    drawTime();
  };
  connect({
    address: () => `${socketUrl("ws", "parties", partyId)}?with=changes${boards ? `,${boards}` : ""}`,
    route: ["parties", partyId],
    onMessage(message) {
      const before = state;
      state = apply(state, message, performance.now());
      // A move changes only what `tick` draws, unless it brings another game's board.
      if (message.type === "boards" && String(state.top) === String(before.top)) drawTime();
      else if (state !== before) draw();
    },
    onLink(link) {
      // Loading the page again shows the server's own word on a party that is no more.
      if (link === "gone") location.reload();
      setText(byId("link"), link === "offline" ? t("net.reconnecting") : "");
    },
  });
  draw();
  setInterval(drawTime, TICK_MS);
}
