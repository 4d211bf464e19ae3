// The host's page: who gets in, what is played, and setting things right.

import "../ui/double-tap.js";
import { byId, el, setText } from "../dom.js";
import { url } from "../link.js";
import { say, t } from "../text.js";
import { renderKeyed } from "../ui/keyed-list.js";
import { followAddress } from "./address.js";
import { renderClaims } from "./claims.js";
import { callParty, command } from "./commands.js";
import { currentState, followParty } from "./connection.js";
import { confirmFirst } from "./dialogs.js";
import { button, renderCardList } from "./elements.js";
import { renderEvening } from "./evening.js";
import { followGame, manageGame } from "./game-dialog.js";
import { showControls } from "./host-controls.js";
import { managePerson, showSecret } from "./host-dialogs.js";
import { gameItem, gameRow, personItem, personRow } from "./list-items.js";
import { drawGames, showGames } from "./live-games.js";
import { showSettings } from "./settings-form.js";
import { showRanking } from "./standings.js";
import { currentMembers, serverTime } from "./state.js";
import { summary, terms } from "./words.js";

/** @import { State } from "./state.js" */

/** How long the page waits for a first guest before it suspects the network. */
const HINT_AFTER_MS = 45_000;
const GAMES_SHOWN = 12;

/** @param {import("./address.js").Address} address */
function showAddress({ url, lan, offline, named, candidates = [] }) {
  const state = currentState();
  setText(byId("address"), url);
  byId("address").setAttribute("href", url);
  setText(byId("named"), ...(named ? say("partyhost.named", { address: named }) : [lan ? t("partyhost.unnamed") : ""]));
  byId("offline").hidden = !offline;
  const guests = currentMembers(state).filter(({ bot, here, id }) => !bot && here && id !== state.you.member);
  byId("hint").hidden = !lan || Boolean(offline || guests.length || state.results.length) || performance.now() < HINT_AFTER_MS;

  const others = candidates.filter(({ shared }) => !shared).map((other) => ({ ...other, key: other.addr }));
  byId("others").hidden = !others.length;
  renderKeyed(byId("candidates"), others, ({ addr, kind, interface: adapter }) =>
    el("li", {},
      el("div", { className: "person" }, el("span", { className: "name" }, addr),
        el("p", { className: "soft" }, `${adapter} · ${t(`partyhost.kind.${kind}`)}`)),
      button(t("partyhost.share"), () => callParty("address", { addr }))));
}

/**
 * Links to the standings of the tournaments that are no longer on show.
 * @param {State} state
 */
function showExports(state) {
  const numbers = Array.from({ length: state.party.tournaments }, (_, i) => i + 1).filter((n) => n !== state.tournament?.number);
  byId("exports").hidden = !numbers.length;
  renderKeyed(byId("exports"), numbers.map((key) => ({ key })), ({ key }) =>
    el("a", { className: "button", href: `${url("p", state.party.id, "standings.csv")}?tournament=${key}&lang=${document.documentElement.lang}`, download: "" },
      t("partyhost.exportOld", { n: key })));
}

/** @param {State} state */
function render(state) {
  const manage = (/** @type {() => void} */ open) => (state.party.closed ? "" : button(t("partyhost.manage"), open, "manage"));
  const people = [...currentMembers(state), ...state.members.filter(({ absent }) => absent), ...state.members.filter(({ gone, bot }) => gone && !bot)];
  setText(byId("people-count"), String(currentMembers(state).length));
  renderKeyed(byId("people"), people.map((member) => ({ ...personItem(state, member), closed: state.party.closed })), (person) =>
    personRow(person, manage(() => managePerson(currentState().members[person.key - 1]))));
  // A pairing that waits for a Ready tap is what may need the host.
  const games = state.games.map((game) => ({ ...gameItem(state, game), live: Boolean(game.room) })).sort((a, b) => Number(a.live) - Number(b.live));
  showGames(games, GAMES_SHOWN, (game) => manage(() => manageGame(game)));
  renderCardList("results", state.results.map((game) => ({ ...gameItem(state, game), closed: state.party.closed })), (game) =>
    gameRow(game, manage(() => manageGame(game))));
  followGame();
  for (const id of ["close", "add-bot", "invitation", "carry"]) byId(id).hidden = Boolean(state.party.closed);
  setText(byId("terms"), terms(state));
  showControls(state);
  renderClaims(state, render);
  renderEvening(state);
  showSettings(state);
  showRanking(state);
  showExports(state);
}

byId("add-bot").onsubmit = (event) => {
  event.preventDefault();
  void command("bot", { level: Number(byId("add-bot").querySelector("select")?.value) });
};
byId("carry").onclick = () => showSecret("key", t("partyhost.carry"));
byId("close").onclick = () => confirmFirst(t("partyhost.close"), [t("partyhost.closeWhy")], () => command("close"));

followParty({
  render,
  tick(state, now) {
    setText(byId("summary"), summary(state, serverTime(state, now)));
    drawGames(state, now);
  },
  boards: "boards",
});
followAddress(byId("qr"), showAddress);
