// The standings, the bracket and the podium, for phones and for the wall.

import { all, byId, el, setText } from "../dom.js";
import { t } from "../text.js";
import { formatScore } from "../ui/clock.js";
import { renderKeyed } from "../ui/keyed-list.js";
import { animalIcon, fold, nameNode } from "./elements.js";
import { nameOf } from "./state.js";
import { gamesOf, tieBreakOf, tieBreaksOf } from "./tie-breaks.js";
import { orderWords, roundName } from "./words.js";

/** @import { Row, State, Tie } from "./state.js" */

const ROWS_SHOWN = 10;

/**
 * @param {Element} parent
 * @param {State} state
 * @param {Row[]} rows
 * @param {number} [gapAt] the row above which others are left out
 */
export function showStandings(parent, state, rows, gapAt) {
  const lines = rows.map((row, i) => ({ row, name: nameOf(state, row.member), look: `${row.member === state.you.member ? "mine" : ""} ${i === gapAt ? "gap" : ""}` }));
  const tieBreaks = tieBreaksOf(state.standings.order);
  const heading = (/** @type {string} */ key, className = key) => el("th", { scope: "col", className }, t(`party.column.${key}`));
  renderKeyed(parent, lines.length ? [{ key: "table", lines, tieBreaks }] : [], () => {
    const player = heading("player");
    player.append(" ", el("span", { className: "record" }, t("party.column.record")));
    return el("table", { className: "standings" },
      el("thead", {}, el("tr", {}, heading("rank"), player, heading("points"),
        ...tieBreaks.map((key) => Object.assign(heading(key, "tie-break"), { title: t(`party.by.${key}`) })))),
      el("tbody", {}, ...lines.map(({ row, name, look }) =>
        el("tr", { className: look },
          el("td", { className: "rank" }, gamesOf(row) || row.points ? String(row.rank) : "–"),
          el("th", { scope: "row" }, nameNode(name), " ", el("span", { className: "record" }, recordOf(row))),
          el("td", { className: "points" }, formatScore(row.points)),
          ...tieBreaks.map((key) => el("td", { className: "tie-break" }, tieBreakOf(row, key)))))));
  });
}

/** @param {Row} row */
const recordOf = ({ wins, draws, losses, byes }) => `${wins}–${draws}–${losses}${byes ? ` · ${t("party.byes", { n: byes })}` : ""}`;

/**
 * @param {State} state
 * @param {Tie} tie
 * @param {number} i which of its two lines
 */
function tieLine(state, { players, set, decided, winner, score }, i) {
  const id = players[i];
  if (!id) return { name: set ? t("party.bye") : "", look: "nobody", score: "" };
  const fate = decided ? (winner === id ? "through" : "out") : "";
  return { name: nameOf(state, id), look: `${fate} ${id === state.you.member ? "mine" : ""}`, score: score ? formatScore(score[i]) : "" };
}

/**
 * @param {Element} parent
 * @param {State} state
 * @param {Tie[][]} rounds the whole bracket, or a branch of it
 * @param {number} first the number of the first of them, from 1
 */
export function showBracket(parent, state, rounds, first) {
  const columns = rounds.map((ties, i) => ({
    name: roundName(first + i, state.tournament?.bracket?.length ?? 0),
    ties: ties.map((tie) => tie.players.map((_, line) => tieLine(state, tie, line))),
  }));
  renderKeyed(parent, columns.length ? [{ key: "bracket", columns }] : [], () =>
    el("div", { className: "bracket" }, ...columns.map(({ name, ties }) =>
      el("div", {}, el("h3", {}, name), el("ol", {}, ...ties.map((lines) =>
        el("li", {}, el("div", { className: "tie" }, ...lines.map(({ name, look, score }) =>
          el("p", { className: look }, nameNode(name), score && el("span", { className: "score" }, score)))))))))));
}

/** More names than this on one step would not be read. */
const NAMES_ON_A_STEP = 4;

/**
 * @param {Element} parent
 * @param {State} state
 */
export function showPodium(parent, state) {
  const steps = [1, 2, 3].flatMap((rank) => {
    const rows = state.standings.rows.filter((row) => row.rank === rank && (row.points > 0 || state.tournament?.bracket));
    const points = state.tournament?.bracket ? undefined : rows[0]?.points;
    return rows.length ? [{ rank, points, names: rows.map((row) => nameOf(state, row.member)) }] : [];
  });
  const { early, noChampion } = state.tournament ?? {};
  const note = early || noChampion ? t(`party.podium.${!early ? "noChampion" : noChampion ? "earlyNoChampion" : "early"}`) : "";
  // Those who were still in an unfinished knockout have won no place.
  const items = [{ key: "note", note }, { key: "podium", steps: early && noChampion ? [] : steps }].filter((item) => item.note || item.steps?.length);
  renderKeyed(parent, items, ({ key }) => key === "note" ? el("p", { className: "podium-note" }, note) :
    el("ol", { className: "podium" }, ...steps.map(({ rank, points, names }) => {
      const shown = names.length > NAMES_ON_A_STEP ? names.slice(0, NAMES_ON_A_STEP - 1) : names;
      const more = names.length - shown.length;
      return el("li", { className: `place-${rank} ${names.length > 1 ? "shared" : ""}` },
        animalIcon(rank === 2 ? "r" : "e"),
        ...shown.map(nameNode),
        more ? el("span", { className: "more" }, t("party.more", { n: more })) : "",
        el("p", { className: "step" }, el("b", {}, String(rank)), points === undefined ? "" : t("party.points", { n: formatScore(points) })));
    })));
}

/**
 * Fills the card of the standings, on the lobby's page and the host's.
 * @param {State} state
 */
export function showRanking(state) {
  const bracket = state.tournament?.bracket ?? [];
  byId("ranking").hidden = !state.standings.rows.length;
  byId("bracket").hidden = !bracket.length;
  showBracket(byId("bracket"), state, bracket, 1);
  showStandings(byId("standings"), state, bracket.length ? [] : state.standings.rows);
  fold(byId("standings-more"), all("#standings tbody tr"), ROWS_SHOWN);
  setText(byId("order"), orderWords(state));
}
