// The standings, the bracket and the podium, for phones and for the wall.

import { byId, el, setText } from "../dom.js";
import { t } from "../text.js";
import { formatScore } from "../ui/clock.js";
import { renderKeyed } from "../ui/keyed-list.js";
import { animalIcon, nameNode } from "./elements.js";
import { nameOf } from "./state.js";
import { orderWords, roundName } from "./words.js";

/** @import { Row, State, Tie } from "./state.js" */

/**
 * @param {Element} parent
 * @param {State} state
 * @param {Row[]} rows
 */
export function showStandings(parent, state, rows) {
  const lines = rows.map((row) => ({ ...row, name: nameOf(state, row.member), mine: row.member === state.you.member }));
  const heading = (/** @type {string} */ key) => el("th", { scope: "col", className: key }, t(`party.column.${key}`));
  renderKeyed(parent, lines.length ? [{ key: "table", lines }] : [], () =>
    el("table", { className: "standings" },
      el("thead", {}, el("tr", {}, ...["rank", "player", "record", "points"].map(heading))),
      el("tbody", {}, ...lines.map((line) =>
        el("tr", { className: line.mine ? "mine" : "" },
          el("td", { className: "rank" }, line.wins + line.draws + line.losses ? String(line.rank) : "–"),
          el("th", { scope: "row" }, nameNode(line.name)),
          el("td", { className: "record" }, `${line.wins}–${line.draws}–${line.losses}`),
          el("td", { className: "points" }, formatScore(line.points)))))));
}

/**
 * @param {State} state
 * @param {Tie} tie
 * @param {number} id
 */
function tieLine(state, { set, decided, winner }, id) {
  if (!id) return { name: set ? t("party.bye") : "", look: "nobody" };
  const fate = decided ? (winner === id ? "through" : "out") : "";
  return { name: nameOf(state, id), look: `${fate} ${id === state.you.member ? "mine" : ""}` };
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
    ties: ties.map((tie) => tie.players.map((id) => tieLine(state, tie, id))),
  }));
  renderKeyed(parent, columns.length ? [{ key: "bracket", columns }] : [], () =>
    el("div", { className: "bracket" }, ...columns.map(({ name, ties }) =>
      el("div", {}, el("h3", {}, name), el("ol", {}, ...ties.map((lines) =>
        el("li", {}, el("div", { className: "tie" }, ...lines.map(({ name, look }) => el("p", { className: look }, nameNode(name)))))))))));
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
  renderKeyed(parent, [{ key: "podium", steps }], () =>
    el("ol", { className: "podium" }, ...steps.map(({ rank, points, names }) => {
      const shown = names.length > NAMES_ON_A_STEP ? names.slice(0, NAMES_ON_A_STEP - 1) : names;
      const more = names.length - shown.length;
      return el("li", { className: `place-${rank} ${names.length > 1 ? "shared" : ""}` },
        animalIcon(rank === 2 ? "r" : "e"),
        ...shown.map(nameNode),
        more ? el("span", {}, t("party.more", { n: more })) : "",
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
  setText(byId("order"), orderWords(state));
}
