// Fetches a guest from another page when the party pairs them.

import { socketUrl, url } from "../link.js";
import { connect } from "../socket.js";
import { gameOf } from "./state.js";

/** A player who is paired again at once still gets to see how their game ended. */
const GLANCE_MS = 3000;

/**
 * Listens to a party from one of its rooms or from the lesson, which also counts the guest as present.
 * @param {string} party
 * @param {string} room that the page shows, or ""
 */
export function awaitSummons(party, room) {
  const state = /** @type {import("./state.js").State} */ ({});
  /** @type {number | undefined} A game that they were already playing when they came here is no news. */
  let known;
  let first = true;
  const since = performance.now();
  const feed = connect({
    address: () => socketUrl("ws", "parties", party),
    route: ["parties", party],
    onLink() {},
    onMessage(message) {
      if (message.type !== "party") return;
      Object.assign(state, message);
      const game = gameOf(state, state.you.member);
      if (first && game?.stage === "playing") known = game.id;
      first = false;
      const challenged = state.you.challenges?.some(({ to }) => to === state.you.member);
      if (challenged || (game && game.id !== known && game.room !== room)) {
        feed.close();
        setTimeout(() => location.replace(url("p", party)), since + GLANCE_MS - performance.now());
      }
    },
  });
}
