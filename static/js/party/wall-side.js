// The wall's side panel: who is up next, and the standings or the bracket, a page at a time.

import { byId, el, setText } from "../dom.js";
import { say, t } from "../text.js";
import { renderKeyed } from "../ui/keyed-list.js";
import { nameNode } from "./elements.js";
import { showBracket, showStandings } from "./standings.js";
import { nameOf, running } from "./state.js";
import { tieBreaksOf } from "./tie-breaks.js";
import { pageOfBracket, pageOfRows } from "./wall-pages.js";

/** @import { State } from "./state.js" */

const PAGE_MS = 8000;
const NEXT_SHOWN = 3;
/** In rem, as wall.css has them: a row of the standings, a tie of the bracket, and the headings above either. */
const ROW_HEIGHT = 2.4;
const TIE_HEIGHT = 5.6;
const HEADING_HEIGHT = 1.7;
/** Names of up to so many characters fit three rounds side by side. Longer ones get two. */
const SHORT_NAME = 8;

/**
 * Who plays next, each entry as one or two names.
 * @param {State} state
 */
function upNext(state) {
  const tournament = running(state);
  const called = state.games.filter(({ stage }) => stage === "called").map(({ players }) => [players.e, players.r]);
  const seeking = state.members.filter((member) => member.seeking).map(({ id }) => id);
  const waiting = tournament?.line ?? seeking;
  return [...called, ...waiting.map((id) => [id])].map((ids) => ids.map((id) => nameOf(state, id)));
}

/** @param {State} state */
function showNext(state) {
  const next = upNext(state);
  const shown = next.slice(0, NEXT_SHOWN).map((names, key) => ({ key, names, more: key === NEXT_SHOWN - 1 ? next.length - NEXT_SHOWN : 0 }));
  byId("next").hidden = !next.length;
  renderKeyed(byId("next-list"), shown, ({ names: [first, second], more }) =>
    el("li", {}, nameNode(first), ...(second ? [el("span", {}, "–"), nameNode(second)] : []), more ? el("span", { className: "more" }, `+${more}`) : ""));
}

/** @param {{page: number, pages: number}} shown */
const showPage = ({ page, pages }) => setText(byId("ranking-page"), pages > 1 ? `${page + 1}/${pages}` : "");

/**
 * @param {State} state
 * @param {import("./state.js").Tie[][]} bracket
 * @param {number} room the height in rem
 * @param {number} turn
 */
function showBranch(state, bracket, room, turn) {
  const longest = Math.max(...state.standings.rows.map(({ member }) => nameOf(state, member).length));
  const short = longest <= SHORT_NAME - (state.tournament?.games === 2 ? 2 : 0);
  const shown = pageOfBracket(bracket, { rounds: short ? 3 : 2, ties: 2 ** Math.floor(Math.log2(Math.max(2, (room - HEADING_HEIGHT) / TIE_HEIGHT))) }, turn);
  showPage(shown);
  showBracket(byId("ranking-body"), state, shown.rounds, shown.first);
}

/**
 * @param {State} state
 * @param {number} room the height in rem
 * @param {number} turn
 */
function showRows(state, room, turn) {
  const shown = pageOfRows(state.standings.rows, Math.max(2, Math.floor((room - HEADING_HEIGHT) / ROW_HEIGHT)), turn);
  showPage(shown);
  showStandings(byId("ranking-body"), state, shown.rows, shown.page ? shown.leaders : undefined);
}

/** @param {State} state */
function showByes(state) {
  const byes = running(state)?.byes ?? [];
  const names = byes.slice(0, NEXT_SHOWN).map((id) => nameOf(state, id)).join(", ") + (byes.length > NEXT_SHOWN ? ` +${byes.length - NEXT_SHOWN}` : "");
  byId("byes").hidden = !byes.length;
  setText(byId("byes"), ...say("wall.byes", { names }));
}

/** @param {State} state */
export function showSide(state) {
  const bracket = state.tournament?.bracket;
  const key = tieBreaksOf(state.standings.order).map((criterion) => `${t(`party.column.${criterion}`)} = ${t(`party.by.${criterion}`)}`);
  showNext(state);
  showByes(state);
  byId("ranking").hidden = !state.standings.rows.length;
  setText(byId("ranking-heading"), t(bracket ? "party.bracket" : "party.standings"));
  setText(byId("order"), state.standings.rows.length ? key.join(" · ") : "");
  const room = byId("ranking-body").clientHeight / parseFloat(getComputedStyle(document.documentElement).fontSize);
  const turn = Math.floor(performance.now() / PAGE_MS);
  if (bracket) showBranch(state, bracket, room, turn);
  else if (state.standings.rows.length) showRows(state, room, turn);
}
