// Taking a place back, by the roster or with a rejoin code. The code's form names the place first, and warns of the one that this phone gives up.

import { api } from "../api.js";
import { all, byId, setText } from "../dom.js";
import { url } from "../link.js";
import { say } from "../text.js";
import { renderClaims } from "./claims.js";
import { command } from "./commands.js";
import { partyId } from "./connection.js";
import { renderRoster, startRoster } from "./roster.js";
import { myself, nameOf } from "./state.js";

const CODE_LENGTH = 6;

const form = byId("rejoin");
const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
/** What the server said of the code in the field. @type {{member?: number, refusal?: string, code?: string}} */
let place = {};
/** The member that this guest was when the page was last drawn. @type {number | undefined} */
let held;
let redrawPage = () => {};

/** @param {import("./state.js").State} state */
export function renderRejoin(state) {
  const me = myself(state);
  // A guesser at the same address can keep every code waiting, but not a claim.
  const byName = !field.value || place.code === "rate_limited";
  // A guest who is given a place has no more use for the form.
  if (me && held !== me.id && byName) form.hidden = true;
  held = me?.id;
  renderRoster(state, !form.hidden && byName);
  renderClaims(state, redrawPage);
  const other = me && !me.gone && me.id !== place.member;
  setText(byId("rejoin-place"), ...say(place.member ? "lobby.placeOf" : "lobby.codeHow", { name: nameOf(state, place.member ?? 0) }));
  setText(byId("rejoin-warning"), ...(place.refusal ? [place.refusal] : other ? say("lobby.holdsPlace", { name: me.name }) : []));
}

/** @param {() => void} redraw */
export function startRejoin(redraw) {
  const typed = () => field.value.replace(/[\s\p{Dash}]/gu, "").toUpperCase();
  let asked = "";
  redrawPage = redraw;
  startRoster(redraw);

  // Each wrong code counts against the party's limit, so only a whole one is asked about.
  async function lookUp() {
    const secret = typed();
    if (secret === asked) return;
    asked = secret;
    place = {};
    redraw();
    if (secret.length !== CODE_LENGTH) return;
    const answer = await api(["parties", partyId, "place"], { secret }).catch(({ message, code }) => ({ refusal: message, code }));
    if (secret !== asked) return;
    place = answer;
    redraw();
  }

  field.oninput = lookUp;
  form.onsubmit = async (event) => {
    event.preventDefault();
    // Without the spent code in its address, the page can be reloaded.
    if (await command("rejoin", { secret: field.value })) location.replace(url("p", partyId));
  };
  for (const button of all("#open-rejoin, #here-before, #close-rejoin")) {
    button.onclick = () => {
      form.hidden = !form.hidden;
      redraw();
      // The keyboard would cover the names, which most guests want.
      (byId("roster").hidden ? field : byId("roster-heading")).focus();
    };
  }
  void lookUp();
}
