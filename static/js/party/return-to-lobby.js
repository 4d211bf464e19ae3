// Takes a guest back to the lobby from another page when the party pairs them, or someone challenges them.

import { socketUrl, url } from "../link.js";
import { connect } from "../socket.js";
import { apply, gameOf } from "./state.js";

/** A player who is paired again at once still gets to see how their game ended. */
const GLANCE_MS = 3000;

/**
 * Listens to a party from one of its rooms or from the lesson, which also counts the guest as present.
 * @param {string} party
 * @param {string} room that the page shows, or ""
 */
export function returnWhenPaired(party, room) {
  /** @type {import("./state.js").State | undefined} */
  let state;
  /** @type {number | undefined} A game that they were already playing when they came here does not count. */
  let known;
  const since = performance.now();
  const socket = connect({
    address: () => socketUrl("ws", "parties", party),
    route: ["parties", party],
    onLink() {},
    onMessage(message) {
      if (message.type !== "party") return;
      const first = !state;
      state = apply(state, message, performance.now());
      const { member, challenges } = state.you;
      const game = gameOf(state, member);
      if (first && game?.stage === "playing") known = game.id;
      const challenged = challenges?.some(({ to }) => to === member);
      if (challenged || (game && game.id !== known && game.room !== room)) {
        socket.close();
        setTimeout(() => location.replace(url("p", party)), since + GLANCE_MS - performance.now());
      }
    },
  });
}
