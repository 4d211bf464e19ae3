// Asks the server which game to show, and changes to it when the viewer has seen enough of the last.

import { url } from "../link.js";
import { inPlay } from "../room/state.js";

/**
 * @typedef {{party: string, follow: number, name: string}} Channel the party's watch-only id, or "" for the listed games, and the member who is followed
 * @typedef {{watch?: string, pinned?: boolean, followed?: boolean}} Choice
 */

const ASK_MS = 2500;
/** Long enough to see how a game ended. */
const RESULT_MS = 6000;
/** A game that only became tenser does not take the screen from one that came this recently. */
const DWELL_MS = 20_000;

/**
 * Whether to change to the game that the server has chosen.
 * @param {Choice} choice
 * @param {{watch: string, forMs: number, overMs?: number}} showing how long it has been on, and how long it has been left alone since its end
 */
export function mayChange({ watch, pinned, followed }, showing) {
  if (!watch || watch === showing.watch) return false;
  if (!showing.watch) return true;
  if (showing.overMs !== undefined) return showing.overMs >= RESULT_MS;
  return Boolean(pinned || followed) || showing.forMs >= DWELL_MS;
}

/**
 * @param {Channel} channel
 * @param {Choice} choice
 * @param {string} showing
 * @returns {import("../room/status.js").Sentence}
 */
export function noteOf({ party, name }, { watch, pinned, followed }, showing) {
  if (name && !followed) return ["watch.awaiting", { name }];
  if (!watch) return [party ? "watch.noGame" : "watch.noListed"];
  if (watch !== showing) return ["watch.nextSoon"];
  if (followed) return ["watch.following", { name }];
  return [pinned ? "watch.pinned" : party ? "watch.tensestNow" : "watch.liveliest"];
}

/**
 * @param {Channel} channel
 * @param {object} page
 * @param {() => import("./main.js").View} page.view
 * @param {(id: string) => void} page.follow
 * @param {(note: import("../room/status.js").Sentence) => void} page.onNote
 */
export function startChannel(channel, { view, follow, onNote }) {
  const address = channel.party ? url("api", "parties", channel.party, "tv") : url("api", "tv");
  let [watch, since] = ["", 0];
  /** @type {{at: number, rewound?: number} | undefined} When the game was first seen over, or last stepped through. */
  let rest;
  /** @type {number | undefined} Since when the server has had no game, although the one on show runs. */
  let disowned;

  /** @param {Choice} choice */
  function consider(choice) {
    const { state } = view();
    const now = performance.now();
    if (state?.room.id !== watch || !state.room.result) rest = undefined;
    else if (!rest || rest.rewound !== state.rewound) rest = { at: now, rewound: state.rewound };
    if (choice.watch && mayChange(choice, { watch, forMs: now - since, overMs: rest && now - rest.at })) {
      [watch, since] = [choice.watch, now];
      follow(watch);
    }
    // A game that runs and is not on offer has been taken off the list, perhaps for a rude name.
    disowned = watch && !choice.watch && state && inPlay(state.room) && !state.room.paused ? (disowned ?? now) : undefined;
    if (!channel.party && now - (disowned ?? now) >= ASK_MS) follow((watch = ""));
    onNote(noteOf(channel, choice, watch));
  }

  async function ask() {
    try {
      const response = await fetch(`${address}?showing=${watch}&follow=${channel.follow}`, { signal: AbortSignal.timeout?.(4 * ASK_MS) });
      if (response.status === 404) return onNote(["watch.partyGone"]);
      if (response.ok) consider(await response.json());
    } catch {
      // A room's own connection says so, once there is one.
      if (!watch) onNote(["net.reconnecting"]);
    }
    setTimeout(ask, ASK_MS);
  }
  void ask();
}
