// The wall's side panel: who is up next, and the standings or the bracket, a page at a time.

import { byId, el, setText } from "../dom.js";
import { t } from "../text.js";
import { renderKeyed } from "../ui/keyed-list.js";
import { nameNode } from "./elements.js";
import { showBracket, showStandings } from "./standings.js";
import { nameOf, running } from "./state.js";

/** @import { State } from "./state.js" */

const PAGE_MS = 8000;
const NEXT_SHOWN = 3;
/** A row of the standings, in rem, as wall.css has it. */
const ROW_HEIGHT = 2.4;
/** A page of the bracket is three rounds: four ties, two, and one. */
const BRANCH_ROUNDS = 3;

/**
 * Who plays next, each entry as one or two names.
 * @param {State} state
 */
function upNext(state) {
  const tournament = running(state);
  const called = state.games.filter(({ stage }) => stage === "called").map(({ players }) => [players.e, players.r]);
  const seeking = state.members.filter((member) => member.seeking).map(({ id }) => id);
  const waiting = tournament?.line ?? tournament?.byes ?? seeking;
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

/**
 * The page that is due, of so many.
 * @param {number} pages
 * @param {boolean} [favourFirst] whether the first, with the leaders, comes between each two others
 */
function turnPage(pages, favourFirst = false) {
  const turn = Math.floor(performance.now() / PAGE_MS);
  const page = !favourFirst ? turn % pages : turn % 2 && pages > 1 ? 1 + (((turn - 1) / 2) % (pages - 1)) : 0;
  setText(byId("ranking-page"), pages > 1 ? `${page + 1}/${pages}` : "");
  return page;
}

/**
 * @param {State} state
 * @param {import("./state.js").Tie[][]} bracket
 */
function showBranch(state, bracket) {
  const open = bracket.findIndex((ties) => ties.some((tie) => !tie.decided));
  const first = Math.max(0, Math.min(open < 0 ? Infinity : open, bracket.length - BRANCH_ROUNDS));
  const rounds = bracket.slice(first, first + BRANCH_ROUNDS);
  const pages = rounds[rounds.length - 1].length;
  const page = turnPage(pages);
  const branch = rounds.map((ties) => ties.slice((page * ties.length) / pages, ((page + 1) * ties.length) / pages));
  showBracket(byId("ranking-body"), state, branch, first + 1);
}

/** @param {State} state */
function showRows(state) {
  const { rows } = state.standings;
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const perPage = Math.max(1, Math.floor(byId("ranking-body").clientHeight / (ROW_HEIGHT * rem)));
  const page = turnPage(Math.ceil(rows.length / perPage), true);
  showStandings(byId("ranking-body"), state, rows.slice(page * perPage, (page + 1) * perPage));
}

/** @param {State} state */
export function showSide(state) {
  const bracket = state.tournament?.bracket;
  showNext(state);
  byId("ranking").hidden = !state.standings.rows.length;
  setText(byId("ranking-heading"), t(bracket ? "party.bracket" : "party.standings"));
  if (bracket) showBranch(state, bracket);
  else if (state.standings.rows.length) showRows(state);
}
