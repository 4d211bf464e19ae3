// The lobby: a party on a guest's phone.

import "../taps.js";
import { byId, el, recall, remember, setText } from "../dom.js";
import { url } from "../link.js";
import { play } from "../room/sound.js";
import { say, t } from "../text.js";
import { firstAddress, qrUrl } from "./address.js";
import { command, follow, serverNow, state } from "./feed.js";
import { gameItem, gameLine, personItem, personLine } from "./lines.js";
import { animal, button, closeDialog, confirmFirst, keep, keepList, openDialog, renameForm } from "./nodes.js";
import { gameOf, hasPodium, nameOf, staying } from "./state.js";
import { showPodium, showRanking } from "./tables.js";
import { turnOf } from "./turn.js";
import { summary, until } from "./words.js";

const RESULTS_SHOWN = 6;

const myGame = () => gameOf(state, state.you.member);
const myName = () => nameOf(state, state.you.member ?? 0);

/** @type {Record<string, {look?: string, act: () => unknown}>} */
const ACTIONS = {
  ready: { look: "primary huge", act: () => command("ready", { game: myGame()?.id }) },
  play: { look: "primary big", act: () => location.assign(url("r", myGame()?.room ?? "")) },
  seek: { look: "primary big", act: () => command("seek") },
  stopSeeking: { act: () => command("seek", { on: false }) },
  rest: { look: "quiet", act: () => command("rest") },
  return: { look: "primary big", act: () => command("rest", { on: false }) },
};

function showTurn() {
  const turn = turnOf(state);
  byId("turn").hidden = !turn;
  byId("join").hidden = Boolean(turn) || !byId("rejoin").hidden;
  if (!turn) return;
  const { key, params, actions } = turn;
  byId("turn").dataset.turn = key;
  keep(byId("turn-words"), [{ key, params }], () =>
    el("div", {}, params?.side ? animal(String(params.side)) : "",
      el("h2", {}, ...say(`lobby.turn.${key}`, params)), el("p", {}, ...say(`lobby.detail.${key}`, params))));
  keep(byId("turn-actions"), actions.map((key) => ({ key })), ({ key }) =>
    Object.assign(button(t(`lobby.do.${key}`), ACTIONS[key].act, ACTIONS[key].look), { id: key }));
}

function showChallenges() {
  const challenges = (state.you.challenges ?? []).map(({ from, to }) => {
    const mine = from === state.you.member;
    const member = mine ? to : from;
    return { key: from, mine, member, name: nameOf(state, member) };
  });
  keep(byId("challenges"), challenges, ({ mine, member, name }) =>
    el("div", { className: "card challenge" },
      el("p", {}, ...say(mine ? "lobby.challenging" : "lobby.challenged", { name })),
      mine ? "" : button(t("lobby.accept"), () => command("accept", { member }), "primary"),
      button(t(mine ? "lobby.withdraw" : "lobby.decline"), () => command("decline", { member }))));
}

function showPeople() {
  const me = state.members[(state.you.member ?? 0) - 1];
  const people = staying(state).map((member) => ({
    ...personItem(state, member),
    open: !state.party.closed && me?.free && member !== me && member.free && member.here && !member.resting,
  }));
  keepList("people", people, (person) =>
    personLine(person, person.open ? button(t("lobby.challenge"), () => command("challenge", { member: person.key })) : ""));
}

/** In a tournament the standings matter more than who is free. */
function orderCards() {
  const cards = [byId("ranking"), /** @type {HTMLElement} */ (byId("people").parentElement)];
  const [first, second] = state.tournament ? cards : cards.reverse();
  if (first.nextElementSibling !== second) second.before(first);
}

let noticed = "";

/** Draws the guest's attention, once, to a Ready call or a challenge. */
function alertGuest() {
  const game = myGame();
  const challenge = state.you.challenges?.find(({ to }) => to === state.you.member);
  const news = game?.stage === "called" ? `game ${game.id}` : challenge ? `challenge ${challenge.expires}` : "";
  if (news && news !== noticed) {
    closeDialog();
    scrollTo(0, 0);
    if (recall("silent") !== "1") play("notice", true);
  }
  noticed = news;
}

/** Goes to the guest's room once, so that the Back button still leads to the lobby. */
function goToGame() {
  const room = myGame()?.room;
  if (!room || room === history.state?.room) return;
  history.replaceState({ room }, "");
  location.assign(url("r", room));
}

function render() {
  const joined = !state.party.closed && staying(state).some(({ id }) => id === state.you.member);
  showTurn();
  showChallenges();
  showPeople();
  showRanking(state);
  orderCards();
  keepList("games", state.games.map((game) => gameItem(state, game)), gameLine);
  keepList("results", state.results.slice(0, RESULTS_SHOWN).map((game) => gameItem(state, game)), gameLine);
  byId("podium").hidden = !hasPodium(state);
  showPodium(byId("podium"), state);
  const played = state.standings.rows.some((row) => row.member === state.you.member && row.wins + row.draws + row.losses);
  byId("learn").hidden = !joined || Boolean(played || myGame() || recall("learned"));
  byId("to-host").hidden = !state.you.host;
  byId("open-rename").hidden = byId("leave").hidden = !joined;
  alertGuest();
  goToGame();
}

function tick() {
  const deadline = turnOf(state)?.deadline;
  setText(byId("summary"), summary(state, serverNow()));
  setText(byId("turn-clock"), deadline ? until(deadline, serverNow()) : "");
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
byId("join").onsubmit = (event) => {
  event.preventDefault();
  void takeName("join", fieldOf("join").value.trim() || fieldOf("join").placeholder);
};
byId("rejoin").onsubmit = async (event) => {
  event.preventDefault();
  // Without the spent code in its address, the page can be reloaded.
  if (await command("rejoin", { secret: fieldOf("rejoin").value })) location.replace(url("p", state.party.id));
};
byId("open-rejoin").onclick = () => {
  byId("rejoin").hidden = !byId("rejoin").hidden;
  render();
  fieldOf("rejoin").focus();
};
byId("open-rename").onclick = () => openDialog(t("lobby.rename"), renameForm(t("party.rename"), myName(), (name) => takeName("rename", name)));
byId("open-invite").onclick = () =>
  openDialog(t("lobby.invite"), el("img", { className: "qr", src: qrUrl({}), alt: t("party.qr") }), el("p", { className: "address" }, firstAddress.url));
byId("leave").onclick = () => confirmFirst(t("lobby.leave"), [t("lobby.leaveWhy")], () => command("leave"));

follow({ render, tick });
