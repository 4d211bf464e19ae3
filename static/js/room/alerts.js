// What calls for a player's attention: sounds, notices, and the tab's title and icon.
// A hidden tab draws no frames, so none of this waits for one.

import { all, remember } from "../dom.js";
import { asset } from "../link.js";
import { say, t } from "../text.js";
import { LOW_MS, timeLeft } from "../ui/clock.js";
import { play, unlockSound } from "../ui/sound.js";
import { toast } from "../ui/toast.js";
import { keepAwake } from "../ui/wake-lock.js";
import { announceLine } from "./chat.js";
import { inPlay, isRacing, myTurn, newsOf, playedIn } from "./state.js";
import { nameOf, statusOf, whenAfter } from "./status.js";

/** @typedef {import("./state.js").State} State */

const [icon] = all("link[rel=icon]");
/** @type {ReturnType<typeof setTimeout> | undefined} */
let lowTimer;
let news = "";
let seated = false;
let toldOfWait = false;

/**
 * @param {State} state after the message
 * @param {any} message
 */
export function alertToMessage({ room, silent, presence }, message) {
  const tune = tuneOf(room, message);
  if (tune && !silent) play(tune, Boolean(room.you) && room.you !== "er" && (message.type !== "moved" || myTurn(room)));

  const { type, kind, side, by } = message;
  if (type === "presence") tellOfWait(room, message.seats[room.you ?? ""]?.graceMs);
  if (type === "chat") announceLine(message, room.me, presence?.watching);
  if (type === "error" && message.for !== "move") toast(message.message);
  if (type === "declined" && room.you === side && by && by !== side) toast(...say("room.declined", { name: nameOf(room, by) }));
  if (type === "teaching" || (type === "newGame" && room.learner)) toast(...say("room.teaching", { side: room.learner, name: room.learner && nameOf(room, room.learner) }));
  if (type === "offered" && kind === "rematch" && room.you && !room.you.includes(side)) {
    toast(...say("room.offers", { kind, name: nameOf(room, side) }));
  }
}

/**
 * Says once that a game which waits for days can be left, and for how long.
 * @param {import("./state.js").Room} room
 * @param {number | undefined} graceMs
 */
function tellOfWait(room, graceMs) {
  if (!graceMs || toldOfWait || room.seats.e?.bot || room.seats.r?.bot) return;
  toldOfWait = true;
  toast(t("room.mayLeave", { when: playedIn(room) && (room.paused || myTurn(room)) ? whenAfter(graceMs) : "" }));
}

/**
 * @param {import("./state.js").Room} room
 * @param {any} message
 * @returns {import("../ui/sound.js").Tune | undefined}
 */
function tuneOf(room, { type, move, winner, side }) {
  if (type === "moved" && playedIn(room)) return move.endsWith("x") ? "push" : "move";
  if (type === "ended") return winner && room.you && !room.you.includes(winner) ? "lost" : "won";
  const begins = (type === "seated" || type === "newGame" || type === "resumed") && inPlay(room);
  return begins || (type === "offered" && room.you && room.you !== side) ? "notice" : undefined;
}

/**
 * Tells someone who looks at a what-if or at the past what has just happened in the game.
 * @param {State} state
 */
export function alertToNews(state) {
  const seen = news;
  news = newsOf(state.room);
  if (news === seen || (!state.whatIf && state.rewound === undefined)) return;
  toast(t("room.inTheGame"), " ", ...say(...statusOf({ ...state, whatIf: undefined, rewound: undefined }, performance.now())));
}

/** @param {State} state */
export function alertToState({ room, silent, clockAt }) {
  if (room.you && !seated) {
    // The guest's other tabs learn from this that a room may call them.
    remember("engaged", String(Date.now()));
    if (!silent) unlockSound();
  }
  seated = Boolean(room.you);
  void keepAwake("room", isRacing(room));

  const mine = myTurn(room);
  // Isolates keep a right-to-left name in its place, as <bdi> does in the page.
  const players = t("room.versus", { e: `\u2068${nameOf(room, "e")}\u2069`, r: `\u2068${nameOf(room, "r")}\u2069` });
  const title = `${mine ? `● ${t("room.yourMove")} · ` : ""}${players} · Siam`;
  const picture = asset(mine ? "art/icon-turn.svg" : "art/icon.svg");
  if (document.title !== title) document.title = title;
  if (icon.getAttribute("href") !== picture) icon.setAttribute("href", picture);

  clearTimeout(lowTimer);
  if (!mine || silent || !room.clock?.running) return;
  const untilLow = timeLeft(room.clock, room.clock.running, performance.now() - clockAt) - LOW_MS;
  // A timer cannot count weeks, and the next heartbeat sets it again anyway.
  if (untilLow > 0 && untilLow < 3_600_000) lowTimer = setTimeout(play, untilLow, "low", true);
}
