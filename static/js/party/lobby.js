// The lobby: a party on a guest's phone.

import "../ui/double-tap.js";
import { byId, el, recall, remember, setText } from "../dom.js";
import { url } from "../link.js";
import { say, t } from "../text.js";
import { renderKeyed } from "../ui/keyed-list.js";
import { showInvitation } from "./address.js";
import { command } from "./commands.js";
import { currentState, followParty } from "./connection.js";
import { confirmFirst, renameForm, showDialog } from "./dialogs.js";
import { animalIcon, button, renderCardList } from "./elements.js";
import { gameItem, gameRow, personItem, personRow } from "./list-items.js";
import { drawGames, showGames } from "./live-games.js";
import { alertGuest } from "./lobby-alerts.js";
import { nextStepOf } from "./next-step.js";
import { renderRejoin, startRejoin } from "./rejoin.js";
import { showPodium, showRanking } from "./standings.js";
import { currentMembers, gameOf, hasPodium, myself, nameOf, serverTime } from "./state.js";
import { legWords, summary, terms, until } from "./words.js";

/** @import { State } from "./state.js" */

const GAMES_SHOWN = 6;
const RESULTS_SHOWN = 6;
/** As many as the server keeps current. */
const BOARDS_SHOWN = 4;

/** @param {State} state */
const myGame = (state) => gameOf(state, state.you.member);

/** @type {Record<string, {look?: string, act: () => unknown}>} */
const ACTIONS = {
  ready: { look: "primary huge", act: () => command("ready", { game: myGame(currentState())?.id }) },
  play: { look: "primary big", act: () => location.assign(url("r", myGame(currentState())?.room ?? "")) },
  seek: { look: "primary big", act: () => command("seek") },
  stopSeeking: { act: () => command("seek", { on: false }) },
  rest: { look: "quiet", act: () => command("rest") },
  return: { look: "primary big", act: () => command("rest", { on: false }) },
};

/** @param {State} state */
function showNextStep(state) {
  const step = nextStepOf(state);
  byId("turn").hidden = !step;
  byId("join").hidden = Boolean(step) || !byId("rejoin").hidden;
  if (!step) return;
  const { key, params, actions } = step;
  const leg = legWords(myGame(state) ?? {});
  byId("turn").dataset.turn = key;
  renderKeyed(byId("turn-words"), [{ key, params, leg }], () =>
    el("div", {}, params?.side ? animalIcon(String(params.side)) : "",
      el("h2", {}, ...say(`lobby.turn.${key}`, params)), el("p", {}, ...say(`lobby.detail.${key}`, params)), leg && el("p", { className: "leg" }, leg)));
  renderKeyed(byId("turn-actions"), actions.map((key) => ({ key })), ({ key }) =>
    Object.assign(button(t(`lobby.do.${key}`), ACTIONS[key].act, ACTIONS[key].look), { id: key }));
}

/** @param {State} state */
function showChallenges(state) {
  const challenges = (state.you.challenges ?? []).map(({ from, to }) => {
    const mine = from === state.you.member;
    const member = mine ? to : from;
    return { key: from, mine, member, name: nameOf(state, member) };
  });
  renderKeyed(byId("challenges"), challenges, ({ mine, member, name }) =>
    el("div", { className: "card challenge" },
      el("p", {}, ...say(mine ? "lobby.challenging" : "lobby.challenged", { name })),
      mine ? "" : button(t("lobby.accept"), () => command("accept", { member }), "primary"),
      button(t(mine ? "lobby.withdraw" : "lobby.decline"), () => command("decline", { member }))));
}

/** @param {State} state */
function showPeople(state) {
  const me = myself(state);
  const people = currentMembers(state).map((member) => ({
    ...personItem(state, member),
    open: !state.party.closed && me?.free && member !== me && member.free && member.here && !member.resting,
  }));
  renderCardList("people", people, (person) =>
    personRow(person, person.open ? button(t("lobby.challenge"), () => command("challenge", { member: person.key })) : ""));
}

/**
 * The games with a board come first. Their places are held before the server has named them, so that the list does not jump.
 * @param {State} state
 */
function gamesOf(state) {
  const playing = state.games.filter(({ room }) => room).map(({ id }) => id);
  const live = [...new Set([...(state.top ?? []).filter((id) => playing.includes(id)), ...playing])].slice(0, BOARDS_SHOWN);
  return state.games.map((game) => ({ ...gameItem(state, game), live: live.includes(game.id) })).sort((a, b) => Number(b.live) - Number(a.live));
}

/**
 * In a tournament the standings matter more than who is free.
 * @param {State} state
 */
function orderCards(state) {
  const cards = [byId("ranking"), /** @type {HTMLElement} */ (byId("people").parentElement)];
  const [first, second] = state.tournament ? cards : cards.reverse();
  if (first.nextElementSibling !== second) second.before(first);
}

/**
 * Goes to the guest's room once, so that the Back button still leads to the lobby.
 * @param {State} state
 */
function goToGame(state) {
  const room = myGame(state)?.room;
  if (!room || room === history.state?.room) return;
  history.replaceState({ room }, "");
  location.assign(url("r", room));
}

/** @param {State} state */
function render(state) {
  const joined = !state.party.closed && state.members.some(({ id, gone }) => id === state.you.member && !gone);
  showNextStep(state);
  renderRejoin(state);
  showChallenges(state);
  showPeople(state);
  showRanking(state);
  orderCards(state);
  showGames(gamesOf(state), GAMES_SHOWN);
  setText(byId("terms"), terms(state));
  renderCardList("results", state.results.slice(0, RESULTS_SHOWN).map((game) => gameItem(state, game)), gameRow);
  byId("podium").hidden = !hasPodium(state);
  showPodium(byId("podium"), state);
  const played = state.standings.rows.some((row) => row.member === state.you.member && row.wins + row.draws + row.losses);
  byId("learn").hidden = !joined || Boolean(played || myGame(state) || recall("learned"));
  byId("open-invite").hidden = Boolean(state.party.closed);
  byId("to-host").hidden = !state.you.host;
  byId("open-rename").hidden = byId("leave").hidden = !joined;
  alertGuest(state);
  goToGame(state);
}

/**
 * @param {State} state
 * @param {number} now
 */
function tick(state, now) {
  const deadline = nextStepOf(state)?.deadline;
  setText(byId("summary"), summary(state, serverTime(state, now)));
  setText(byId("turn-clock"), deadline ? until(deadline, serverTime(state, now)) : "");
  drawGames(state, now);
}

/** @param {string} form */
const fieldOf = (form) => /** @type {HTMLInputElement} */ (byId(form).querySelector("input"));

/**
 * @param {string} type
 * @param {string} name
 */
async function takeName(type, name) {
  const answer = await command(type, { name });
  if (answer) remember("name", name);
  return answer;
}

fieldOf("join").value ||= recall("name");
if (isSecureContext) import("../push/switch.js").then(({ offerNotices }) => offerNotices(byId("notices"))).catch(() => undefined);
byId("join").onsubmit = (event) => {
  event.preventDefault();
  void takeName("join", fieldOf("join").value.trim() || fieldOf("join").placeholder);
};
startRejoin(() => render(currentState()));
byId("open-rename").onclick = () => showDialog(t("lobby.rename"), renameForm(t("party.rename"), myself(currentState())?.name ?? "", (name) => takeName("rename", name)));
byId("open-invite").onclick = () => showInvitation(t("lobby.invite"));
byId("leave").onclick = () => confirmFirst(t("lobby.leave"), [t("lobby.leaveWhy")], () => command("leave"));

followParty({ render, tick, boards: "topBoards" });
