// Follows a room or a party in the background. The guest counts as there, and not as a spectator.

import { socketUrl } from "../link.js";
import { apply as applyToParty } from "../party/state.js";
import { apply as applyToRoom } from "../room/state.js";
import { connect } from "../socket.js";

/** A connection that is back within this time is not worth a word. */
const BLIP_MS = 2000;

/**
 * @typedef {object} Feed
 * @property {import("../room/state.js").State} [room]
 * @property {import("../party/state.js").State} [party]
 * @property {boolean} [sawPlay] the page has seen a game of the room before its end
 * @property {number} [lostAt] when its connection was lost, once that has lasted
 * @property {() => void} close
 */

/**
 * @param {string} id
 * @param {() => void} onChange
 * @param {string[]} [more] what else the connection asks for
 */
export function followRoom(id, onChange, more = []) {
  return follow(() => `${socketUrl("ws", id)}?with=${["presence", "background", "recent", ...more].join()}`, ["rooms", id], onChange, (feed, message, now) => {
    if (message.type === "snapshot") feed.room ??= { room: message, clockAt: now, link: "online" };
    if (!feed.room) return;
    feed.room = applyToRoom(feed.room, message, now);
    feed.sawPlay ||= !feed.room.room.result;
  });
}

/**
 * @param {string} id
 * @param {() => void} onChange
 */
export function followParty(id, onChange) {
  return follow(() => `${socketUrl("ws", "parties", id)}?with=changes`, ["parties", id], onChange, (feed, message, now) => {
    if (feed.party || message.type === "party") feed.party = applyToParty(feed.party, message, now);
  });
}

/**
 * @param {() => string} address
 * @param {string[]} route
 * @param {() => void} onChange
 * @param {(feed: Feed, message: any, now: number) => void} receive
 */
function follow(address, route, onChange, receive) {
  /** @type {Feed} */
  const feed = { close: () => socket.close() };
  let blip = 0;
  const socket = connect({
    address,
    route,
    onMessage(message) {
      receive(feed, message, performance.now());
      onChange();
    },
    onLink(link) {
      if (link === "offline") {
        blip ||= setTimeout(noteLoss, BLIP_MS);
        return;
      }
      clearTimeout(blip);
      blip = 0;
      feed.lostAt = undefined;
      if (link === "gone") feed.room = feed.party = undefined;
      onChange();
    },
  });

  function noteLoss() {
    feed.lostAt = Date.now();
    onChange();
  }

  return feed;
}
