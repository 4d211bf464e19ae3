// Which of the page's buttons apply at this moment. Each is known by its data-action.

import { other, SIDES } from "../board/position.js";
import { absence, inPlay, myTurn, playedIn, turnOf } from "./state.js";
import { claimable } from "./status.js";

/** @typedef {Record<string, unknown>} Offered An action applies when its value is truthy. */

/**
 * @param {import("./state.js").State} state
 * @param {number} now
 * @returns {Offered}
 */
export function actionsOf(state, now) {
  const { room } = state;
  const always = { flip: true, sound: true, "forces-menu": room.aids, "explore-menu": room.aids && !room.result };
  if (state.link === "gone") return { ...always, home: !room.party, party: room.party, stay: state.leaveAt };
  const actions = { ...always, ...seatActions(state, now), ...tableActions(state), ...queueActions(state, "-menu"), ...besideStatus(state, now) };
  return { ...actions, ...underBoard(state, actions) };
}

/**
 * @param {import("./state.js").State} state
 * @param {number} now
 * @returns {Offered}
 */
function seatActions(state, now) {
  const { room } = state;
  const { you, seats } = room;
  const between = !room.party && (room.result || !playedIn(room));
  /** @type {Offered} */
  const actions = {
    rename: you !== "er" && !room.party,
    stand: you && you !== "er" && between,
    carry: you && !room.party && !room.seating?.newcomer,
    spectators: room.maker,
    "seat-ask": !you && !room.party && !state.watchOnly && seats.e && seats.r && !seats.e.bot && !seats.r.bot,
    "seat-shared": room.seating?.shared || room.seating?.asked,
    list: room.maker && !room.party,
    computer: you && !room.party && !room.oneDevice && !seats[other(you)],
    "gauge-menu": room.advice && room.aids,
  };
  for (const side of SIDES) {
    actions[`rename-${side}`] = you?.includes(side) && !room.party;
    actions[`sit-${side}`] = !seats[side] && !state.watchOnly && !room.party && (!you || room.oneDevice);
    actions[`unseat-${side}`] = between && !state.watchOnly && (seats[side]?.bot ? you || !seats[other(side)] : absence(state, side, now) === 0);
  }
  return actions;
}

/**
 * @param {import("./state.js").State} state
 * @param {string} [place] the ending of the buttons' names
 * @returns {Offered}
 */
function queueActions({ room, presence, watchOnly }, place = "") {
  const queued = presence?.queue?.some(({ id }) => id === room.me);
  const open = presence && !room.you && !watchOnly && !room.party && !room.oneDevice && room.seats.e && room.seats.r;
  return { [`queue${place}`]: open && !queued, [`unqueue${place}`]: queued };
}

/**
 * @param {import("./state.js").State} state
 * @returns {Offered}
 */
function tableActions({ room, termsShown }) {
  const { you, offer } = room;
  const playing = you && inPlay(room);
  const mayOffer = playing && !room.paused && !offer;
  const again = you && room.result && !room.party && room.seats.e && room.seats.r;
  const asked = again && offer && !you.includes(offer.side);
  const mayTeach = mayOffer && you !== "er" && !room.party && !room.learner;
  return {
    "teach-me": mayTeach,
    teach: mayTeach && !room.seats[other(you)]?.bot,
    "teach-end": you && room.learner,
    resign: playing,
    draw: mayOffer && !room.seats[other(you)]?.bot,
    takeback: mayOffer && playedIn(room) > (you === turnOf(room) ? 1 : 0),
    pause: mayOffer && !room.party && room.clock?.running,
    rematch: again && !offer,
    // Other terms can be accepted only once they are on the screen.
    "rematch-accept": asked && JSON.stringify(offer.proposed) === termsShown,
    "rematch-decline": asked,
    "rematch-cancel": again && offer && !asked,
    review: room.result && room.moves.length,
    party: room.party && room.result,
  };
}

/**
 * The status line has room for one question at a time, and these are its answers.
 * @param {import("./state.js").State} state
 * @param {number} now
 * @returns {Offered}
 */
function besideStatus(state, now) {
  const { room } = state;
  const { you, offer } = room;
  if (state.link === "offline") return {};
  if (state.whatIf || state.rewound !== undefined) return { live: true, undo: state.whatIf };
  if (state.leaveAt) return { stay: true };
  if (!inPlay(room) || state.opening !== undefined) return {};
  const mayBeMine = !you && !room.party && !state.watchOnly && !room.seating?.lost && !room.seats.e?.bot && !room.seats.r?.bot;
  if (mayBeMine && SIDES.some((side) => absence(state, side, now) !== undefined)) return { seat: true };
  if (claimable(state, now)) return { claim: true };
  if (you && offer) return you.includes(offer.side) ? { withdraw: true } : { accept: true, decline: true };
  if (you && room.paused) return { resume: true };
  if (state.newcomer && (!you || (playedIn(room) < (myTurn(room) ? 2 : 1) && !room.party))) return { learn: true };
  return { hint: room.advice && myTurn(room), ...queueActions(state) };
}

/**
 * Two rows take the place of the move controls while there is no move to make.
 * @param {import("./state.js").State} state
 * @param {Offered} actions
 * @returns {Offered}
 */
function underBoard(state, actions) {
  const { room } = state;
  const aided = room.aids && inPlay(room) && room.moves.length;
  // Someone who waits for a seat should not have to look in the menu for the way to one.
  const queuing = !room.you && room.seats.e && room.seats.r;
  const clearing = queuing && SIDES.find((side) => actions[`unseat-${side}`]);
  return {
    forces: aided,
    explore: aided,
    gauge: aided && room.advice,
    lesson: state.newcomer && !inPlay(room) && !playedIn(room),
    rewind: room.aids && room.moves.length,
    [`clear-${clearing}`]: clearing,
  };
}
