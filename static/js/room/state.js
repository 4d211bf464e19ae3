// The room page's one state object, and the pure function that applies a message to it.

import { applyDiff, applyMove, other } from "../board/position.js";
import { t } from "../text.js";
import { at, sceneAt } from "../ui/cursor.js";

/** @import { Side } from "../board/position.js" */
/** @import { Clock } from "../ui/clock.js" */
/** @import { Cursor, Game } from "../ui/cursor.js" */

/**
 * @typedef {{name: string, bot?: number, score?: number}} Seat
 * @typedef {{winner?: Side, reason: string, byHost?: boolean}} Result
 * @typedef {Result & {game: number, players: Record<Side, string>, bots?: Record<Side, number | undefined>, you?: string}} PastGame
 * @typedef {{id: string, name: string, here: boolean}} Challenger
 * @typedef {{id: number, from: string, name: string, side?: Side, text?: string, reaction?: string, hushed?: boolean}} ChatLine
 * @typedef {{seats: Record<Side, {here: boolean, elsewhere?: boolean, learning?: boolean, waitMs: number, graceMs?: number} | null>, watching: number, learning?: number, names: string[], queue?: Challenger[], at: number}} Presence
 */

/**
 * The server's snapshot, kept current by its events.
 * @typedef {object} Room
 * @property {number} v
 * @property {string} id
 * @property {number} game
 * @property {string} start
 * @property {string} position
 * @property {any} rules
 * @property {string[]} moves
 * @property {Record<Side, Seat | null>} seats
 * @property {Result | null} result
 * @property {PastGame[]} games
 * @property {ChatLine[]} chat
 * @property {Record<Side, {initialMs: number, incrementMs: number, daysPerMove?: number}>} [control]
 * @property {Clock} [clock]
 * @property {{kind: string, side: Side, proposed?: object}} [offer]
 * @property {Side} [learner]
 * @property {number} [book] how many of the first moves are a fair start
 * @property {boolean} [repetition]
 * @property {boolean} [paused]
 * @property {boolean} [friendly]
 * @property {boolean} [listed]
 * @property {boolean} [oneDevice]
 * @property {string} [party]
 * @property {string} [you]
 * @property {string} [me]
 * @property {boolean} [maker]
 * @property {boolean} [aids]
 * @property {boolean} [advice]
 * @property {{asking?: string, asked?: string, askedFor?: Side, newcomer?: boolean, shared?: number, lost?: string}} [seating]
 */

/**
 * Times are readings of performance.now(), which a wrong device clock does not touch.
 * @typedef {object} State
 * @property {Room} room
 * @property {boolean} [abridged] the room came with the page, without its older chat
 * @property {number} clockAt when room.clock was true
 * @property {import("../socket.js").Link | "connecting"} link
 * @property {any} [options] what the side to move may do
 * @property {Presence} [presence]
 * @property {{keep: number, remarks: any[]}[]} [commentary] its messages, since the last that kept nothing
 * @property {{ply: number, move: string, after: number, at: number}} [pending] our move, until the server answers
 * @property {import("../outbox.js").Entry[]} [outbox] our requests that have no answer yet, and our chat lines that failed
 * @property {string} [refusal] why our last move was refused
 * @property {boolean} [watchOnly] the page was opened by a link that offers no seat
 * @property {boolean} [newcomer] has neither played nor had the lesson
 * @property {boolean} [flipped]
 * @property {boolean} [silent]
 * @property {number} [opening] how many moves the board shows, while a fair start is played out
 * @property {number} [rewound] how many moves the board shows, when it is not live
 * @property {{game: Game, cursor: Cursor, news?: string}} [whatIf] has the place of the real board; its game and news are those that the visitor left
 * @property {boolean} [forces] lines of force are wanted
 * @property {boolean} [gauge] the evaluation bar is wanted
 * @property {boolean} [reviewing] the finished game's review is open
 * @property {string} [termsShown] the proposed terms, as JSON, that the page has put into words
 * @property {number} [leaveAt] when the page goes back to its party
 */

const KEPT_LINES = 200;
const ENDS_OFFER = ["declined", "stood", "ended", "takenBack", "paused", "resumed", "newGame"];
const ENDS_OPTIONS = ["moved", "takenBack", "paused", "stood", "ended", "newGame"];
const ENDS_PENDING = ["moved", "takenBack", "ended", "newGame"];

/** @param {Room} room */
export const turnOf = (room) => /** @type {Side} */ (room.position.split(" ")[1]);

/** @param {string} position */
export const plyOf = (position) => Number(position.split(" ")[3]);

/** The name on our seat, if we have exactly one. @param {Room} room */
export const seatName = ({ seats, you }) => (you === "e" || you === "r" ? seats[you]?.name : undefined);

/**
 * Who played a side of the last finished game, whoever sits there since.
 * @param {Room} room
 * @param {Side} side
 */
export function playerOf({ games, party }, side) {
  const last = games.at(-1);
  return last?.bots?.[side] && !party ? t("room.computer") : last?.players[side];
}

/** How many moves the players have made themselves. @param {Room} room */
export const playedIn = ({ moves, book = 0 }) => Math.max(moves.length - book, 0);

/** The terms of the game, in a form that can be compared. @param {Room} room */
export const termsOf = ({ rules, control, book, repetition }) => JSON.stringify([rules, control, book, repetition]);

/** Whether a game is on, paused or not. @param {Room} room */
export const inPlay = (room) => Boolean(room.seats.e && room.seats.r && !room.result);

/** Whether the page has a line of commentary. @param {Room} room */
export const isCommented = (room) => Boolean(room.you ? room.friendly || room.you === room.learner : inPlay(room) || room.moves.length);

/** Whether we play a game that a locked phone could lose within minutes. @param {Room} room */
export const isRacing = (room) => Boolean(room.you && inPlay(room) && !room.paused && (room.party || (room.control?.e.initialMs ?? Infinity) < 86_400_000));

/** @param {Room} room */
export const myTurn = (room) => inPlay(room) && !room.paused && Boolean(room.you?.includes(turnOf(room)));

/**
 * How long until an absent player's game can be claimed, or their seat freed. Undefined if they are here.
 * @param {State} state
 * @param {Side} side
 * @param {number} now
 */
export function absence({ presence, room }, side, now) {
  const seat = presence?.seats[side];
  if (!presence || !seat || seat.here || !room.seats[side] || room.you?.includes(side)) return undefined;
  return Math.max(0, seat.waitMs - (now - presence.at));
}

/**
 * The room's game as a cursor steps through it, up to a number of moves.
 * @param {Room} room
 * @param {number} [count]
 * @param {string[]} [known] its first positions, which spare a long game being played through again
 * @returns {Game}
 */
export function gameOf({ start, moves: played, rules, result }, count = played.length, known = []) {
  const moves = played.slice(0, count);
  const positions = known.length ? [...known] : [start];
  for (let i = positions.length - 1; i < moves.length; i++) positions.push(applyMove(positions[i], moves[i], rules));
  return { positions, moves, rules, fell: count === played.length && result?.reason === "rock" };
}

/** @type {WeakMap<string[], string | undefined>} The position in which the last of some moves was played. */
const beforeLast = new WeakMap();

/** Changes whenever the game has news for someone who looks at a what-if. @param {Room} room */
export const newsOf = ({ moves, offer, result }) => [moves.length, offer?.kind, offer?.side, result?.reason].join();

/**
 * The reason that a result is worded by. The protocol has a game that a party's host decided as abandoned.
 * @param {Result | null} result
 */
export const causeOf = (result) => (result?.byHost ? "host" : result?.reason);

/**
 * Whether the seats have a score to show. A party's game that ended with no winner and no draw has a half each only in the protocol.
 * @param {Room} room
 */
export const isScored = ({ seats, party, result }) =>
  Boolean(seats.e?.score || seats.r?.score) && !(party && result?.reason === "abandoned" && !result.winner);

/**
 * What the board shows: a what-if, a position of the past, or the live one.
 * @param {State} state
 */
export function sceneOf({ room, opening, rewound = opening, whatIf }) {
  if (whatIf) return sceneAt(whatIf.game, whatIf.cursor);
  if (rewound === undefined) {
    const last = room.moves.at(-1) ?? "";
    // Only a push shifts more than its name tells, so only a push is worth playing the game through for.
    if (last.endsWith("x") && !beforeLast.has(room.moves)) beforeLast.set(room.moves, gameOf(room).positions.at(-2));
    return { position: room.position, last, before: beforeLast.get(room.moves), rules: room.rules, over: room.result?.reason === "rock" };
  }
  const game = gameOf(room, rewound);
  return sceneAt(game, at(game, rewound));
}

/**
 * The changes that show the board after a number of moves, which is live if that is all of them.
 * @param {State} state
 * @param {number} count
 * @returns {Partial<State>}
 */
export function rewind({ room }, count) {
  return { whatIf: undefined, leaveAt: undefined, rewound: count < room.moves.length ? at(room, count).ply : undefined };
}

/**
 * The state with what the outbox holds. A move is pending for as long as it is there, and one that an earlier page left is pending again if nothing has happened since.
 * @param {State} state
 * @param {import("../outbox.js").Entry[]} outbox
 * @param {number} now
 * @returns {State}
 */
export function withOutbox(state, outbox, now) {
  const after = state.pending?.after ?? state.room.v;
  const waiting = outbox.find(({ request }) => request.type === "move" && request.after === after)?.request;
  return { ...state, outbox, pending: waiting && (state.pending ?? { ply: waiting.ply, move: waiting.move, after, at: now }) };
}

/**
 * The state after a message from the server, or a "chosen" move of our own.
 * @param {State} state
 * @param {any} message
 * @param {number} now when the message was made
 * @returns {State}
 */
export function apply(state, message, now) {
  const next = message.v === undefined || message.type === "snapshot" ? applyUnnumbered(state, message, now) : applyEvent(state, message, now);
  const { room, rewound } = next;
  // A view of the past lasts only while it is allowed, and while that past is still the game's.
  if (!room.aids || room.game !== state.room.game || (state.room.result && !room.result)) return { ...next, rewound: undefined, whatIf: undefined, reviewing: false };
  return rewound !== undefined && rewound >= room.moves.length ? { ...next, rewound: undefined } : next;
}

/**
 * @param {State} state
 * @param {any} message
 * @param {number} now
 * @returns {State}
 */
function applyUnnumbered(state, message, now) {
  const { room, pending } = state;
  switch (message.type) {
    case "snapshot": {
      const unchanged = message.game === room.game && message.position === room.position && !message.result;
      // Without its options, the board would drop a move that is half made.
      return { ...state, room: message, abridged: false, clockAt: now, ...(!unchanged && { options: undefined, pending: undefined }) };
    }
    case "chosen":
      return { ...state, refusal: "", pending: { ply: plyOf(room.position), move: message.move, after: room.v, at: now } };
    case "error":
      // The server refuses a flood unread, so such an error names no request, and may be about the move.
      return (message.for ?? "move") === "move" && pending ? { ...state, pending: undefined, refusal: message.message } : state;
    case "pong":
      return message.at === room.v ? { ...state, room: { ...room, clock: message.clock }, clockAt: now } : state;
    case "you": {
      const { you, me, maker, aids, advice, seating } = message;
      return { ...state, room: { ...room, you, me, maker, aids, advice, seating } };
    }
    case "options":
      return message.ply === plyOf(room.position) ? { ...state, options: message } : state;
    case "presence":
      return { ...state, presence: { ...message, at: now } };
    case "commentary":
      return { ...state, commentary: [...((message.keep && state.commentary) || []), message] };
    case "chatLog":
      return { ...state, room: { ...room, chat: message.chat } };
    default:
      return state;
  }
}

/**
 * @param {State} state
 * @param {any} event
 * @param {number} now
 * @returns {State}
 */
function applyEvent(state, event, now) {
  if (event.v !== state.room.v + 1) return state;
  const room = { ...state.room, ...changesOf(state.room, event), v: event.v };
  const next = { ...state, room };
  if (event.clock || event.type === "newGame") [room.clock, next.clockAt] = [event.clock, now];
  if (ENDS_OFFER.includes(event.type)) room.offer = undefined;
  if (ENDS_OPTIONS.includes(event.type)) next.options = undefined;
  if (ENDS_PENDING.includes(event.type)) next.pending = undefined;
  return next;
}

/**
 * @param {Room} room
 * @param {any} event
 * @returns {Partial<Room>}
 */
function changesOf(room, event) {
  const { side, name, position } = event;
  /** @param {(seat: Seat, side: Side) => Seat | null} change */
  const reseat = (change) => ({ e: room.seats.e && change(room.seats.e, "e"), r: room.seats.r && change(room.seats.r, "r") });
  switch (event.type) {
    case "seated":
      return { seats: { ...room.seats, [side]: { name, bot: event.bot } } };
    case "renamed":
      return { seats: reseat((seat, at) => (at === side ? { ...seat, name } : seat)) };
    case "stood":
      return { seats: reseat((seat, at) => (at === side ? null : { ...seat, score: 0 })), paused: false, learner: undefined, you: room.you?.replace(side, "") || undefined };
    case "moved":
      return { moves: [...room.moves, event.move], position: applyDiff(room.position, event, room.rules) };
    case "takenBack":
      return { moves: room.moves.slice(0, -event.plies), position };
    case "ended": {
      const result = { winner: event.winner, reason: event.reason, ...(event.byHost && { byHost: true }) };
      const players = { e: room.seats.e?.name ?? "", r: room.seats.r?.name ?? "" };
      const bots = { e: room.seats.e?.bot ?? 0, r: room.seats.r?.bot ?? 0 };
      const games = [...room.games, { game: room.game, players, ...((bots.e || bots.r) && { bots }), you: room.you, ...result }];
      return { result, games, paused: false, seats: reseat((seat, at) => ({ ...seat, score: event.score[at] })) };
    }
    case "newGame": {
      const { game, seats, control, rules = room.rules, learner, book, repetition } = event;
      // A catch-up says who we are only at its end, and this game may end before that.
      const you = event.swapped && room.you?.length === 1 ? other(room.you) : room.you;
      return { game, start: position, position, moves: [], result: null, seats, control, rules, learner, book, repetition, you };
    }
    case "teaching":
      return { learner: event.learner, offer: event.learner ? undefined : room.offer };
    case "offered":
      return { offer: { kind: event.kind, side, ...(event.proposed && { proposed: event.proposed }) } };
    case "paused":
    case "resumed":
      return { paused: event.type === "paused" };
    case "chat":
      return { chat: [...room.chat, event].slice(-KEPT_LINES) };
    case "listed":
      return { listed: event.listed };
    default:
      return {};
  }
}
