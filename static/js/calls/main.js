// Keeps a guest in their running games and parties while they are on another page, and calls them back.
// Only the page of a guest who has one loads this. A hidden tab draws no frames, so nothing here waits for one.

import { api } from "../api.js";
import { el, remember } from "../dom.js";
import { asset, url } from "../link.js";
import { isCallable } from "../party/next-step.js";
import { gameOf } from "../party/state.js";
import { isRacing } from "../room/state.js";
import { retryDelay } from "../socket.js";
import { loadTexts, t } from "../text.js";
import { closeDialogs } from "../ui/dialog.js";
import { keepAwake } from "../ui/wake-lock.js";
import { expectCall, flagTitle, ring } from "./attention.js";
import { startBar } from "./bar.js";
import { isDismissed } from "./dismissed.js";
import { followParty, followRoom } from "./feeds.js";
import { callOfParty, callOfRoom } from "./state.js";

/** @import { Feed } from "./feeds.js" */
/** @import { Call } from "./state.js" */

/** Long enough to hear a call, and to see how the last game ended. */
const GLANCE_MS = 3000;
const CALLS_SHOWN = 2;

/** The room or party that the page follows itself, and the party whose room or lesson it is. */
const { follows = "", party: home } = document.body.dataset;

/** @type {Map<string, Feed>} */
const feeds = new Map();
/** By feed, the key of its call when it last spoke. @type {Map<Feed, string | undefined>} */
const heard = new Map();
/** @type {(calls: Call[]) => void} */
let show = () => {};
let answered = false;
let failures = 0;
let retry = 0;
let nextCall = 0;

/** Asks which rooms and parties may call the guest, and follows those. */
async function refresh() {
  clearTimeout(retry);
  try {
    /** @type {{rooms: string[], parties: string[]}} */
    const { rooms, parties } = await api(["engagements"]);
    failures = 0;
    for (const [id, feed] of feeds) if (![...rooms, ...parties].includes(id) && !callOf(feed)) drop(id);
    for (const id of parties) add(id, followParty);
    for (const id of rooms) add(id, followRoom);
    if (!rooms.length && !parties.length) remember("engaged", "");
    update();
  } catch {
    retry = setTimeout(refresh, retryDelay(failures++, Math.random()));
  }
}

/**
 * @param {string} id
 * @param {typeof followRoom} follow
 */
function add(id, follow) {
  if (id !== follows && !feeds.has(id)) feeds.set(id, follow(id, update));
}

/** @param {string} id */
function drop(id) {
  feeds.get(id)?.close();
  feeds.delete(id);
}

/** @param {Feed} feed */
function callOf({ room, party, sawPlay = false }) {
  const call = room ? callOfRoom(room, sawPlay) : party && callOfParty(party, follows);
  return call && !isDismissed(call.key) ? call : undefined;
}

function update() {
  for (const [id, feed] of feeds) {
    if (feed.party) followGame(feed, feed.party);
    if (feed.room?.room.party && feed.room.room.result) drop(id);
    if (feed.room || feed.party) announce(feed, callOf(feed));
  }
  const calls = dueOf([...feeds.values()].flatMap((feed) => callOf(feed) ?? [])).sort((a, b) => (a.until ?? 1e15) - (b.until ?? 1e15));
  const expecting = [...feeds.values()].filter(({ room, party }) => (room ? isRacing(room.room) : party && isCallable(party)));
  show([...calls.slice(0, CALLS_SHOWN), ...warningOfLoss(expecting)]);
  const ringing = calls.find(({ rings }) => rings);
  flagTitle("calls", ringing ? t(ringing.text, ringing.params) : "");
  expectCall("calls", expecting.length > 0);
  void keepAwake("calls", expecting.length > 0);
}

/**
 * Keeps the calls whose time has come, and looks again when the next one's has.
 * @param {Call[]} calls
 */
function dueOf(calls) {
  const waits = calls.map(({ from = 0 }) => from - performance.now());
  clearTimeout(nextCall);
  if (waits.some((wait) => wait > 0)) nextCall = setTimeout(update, Math.min(...waits.filter((wait) => wait > 0)));
  return calls.filter((_, i) => waits[i] <= 0);
}

/**
 * A silent bar promises that nothing is due, which a page with no connection cannot know.
 * @param {Feed[]} expecting the feeds that may call at any moment
 * @returns {Call[]}
 */
function warningOfLoss(expecting) {
  const lost = expecting.find(({ lostAt }) => lostAt);
  const key = `lost ${lost?.lostAt}`;
  return lost && !isDismissed(key) ? [{ key, text: "calls.offline" }] : [];
}

/**
 * Follows the room of the game that a party has given the guest. One who has just asked for it is taken there.
 * @param {Feed} feed
 * @param {import("../party/state.js").State} party
 */
function followGame(feed, party) {
  const room = gameOf(party, party.you.member)?.room;
  if (!room || room === follows || started.has(room)) return;
  started.add(room);
  add(room, followRoom);
  if (!heard.has(feed) || document.hidden || (!answered && party.party.id !== home)) return;
  answered = false;
  location.assign(url("r", room));
}

/** The rooms that parties have been seen to open for the guest. @type {Set<string>} */
const started = new Set();

/**
 * Draws attention to a call once. One that stood before the page opened does so only if it has a deadline.
 * @param {Feed} feed
 * @param {Call | undefined} call
 */
function announce(feed, call) {
  const isNew = heard.has(feed) ? heard.get(feed) !== call?.key : call?.until;
  heard.set(feed, call?.key);
  if (!isNew || !call?.rings) return;
  // An open dialog would leave the bar out of reach.
  if (call.until) closeDialogs();
  if (!document.hidden || !isOpenInAnotherTab(feed)) void ring();
  if (home && feed.party?.party.id === home) setTimeout(() => answered || callOf(feed)?.key !== call.key || location.replace(url("p", home)), GLANCE_MS);
}

/**
 * Whether the guest has the room's own page open too, which makes its own sounds.
 * @param {Feed} feed
 */
function isOpenInAnotherTab({ room }) {
  const seat = room?.presence?.seats[room.room.you === "r" ? "r" : "e"];
  return seat?.here && !seat.elsewhere;
}

async function start() {
  const styles = el("link", { rel: "stylesheet", href: asset("css/calls.css") });
  document.head.append(styles);
  await Promise.allSettled([new Promise((resolve) => (styles.onload = styles.onerror = resolve)), loadTexts("net"), loadTexts("calls"), loadTexts("lobby")]);
  show = startBar({ onDismiss: update, onAnswer: () => (answered = true) });
  addEventListener("storage", ({ key, newValue }) => (key === "siam.engaged" && newValue ? refresh() : key === "siam.dismissed" && update()));
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  await refresh();
}

void start();
