// The terms of a rematch: the form that proposes them, the words that the opponent reads before accepting,
// and the page's account of the rules and clock once they have changed. The server words all three.

import { all, byId, el } from "../../dom.js";
import { url } from "../../link.js";
import { t } from "../../text.js";
import { openDialog } from "../../ui/dialog.js";
import { fetchMarkup, loadStyles } from "../../ui/on-demand.js";
import { toast } from "../../ui/toast.js";
import { termsOf } from "../state.js";

/** @import { Page } from "../main.js" */
/** @import { State } from "../state.js" */

const RETRY_MS = 2000;

/**
 * Fetches some markup again whenever what it describes has changed, until it has come.
 * @param {Page} page
 * @param {string} address
 * @param {(state: State) => string} keyOf what the markup describes, or "" if none is needed
 * @param {(markup: Document, key: string) => void} use
 * @param {string} [known] the key of what the page came with
 */
function follow(page, address, keyOf, use, known = "") {
  return (/** @type {State} */ state) => {
    const key = keyOf(state);
    if (key === known || !(known = key)) return;
    fetchMarkup(address).then((markup) => key === known && use(markup, key), () => setTimeout(() => {
      known = "";
      page.change({});
    }, RETRY_MS));
  };
}

/** @param {Document} fresh the room's page as it is served at this moment */
function restate(fresh) {
  for (const selector of ["#terms", ".about", "#terms-dialog"]) all(selector)[0].replaceChildren(...all(selector, fresh)[0].childNodes);
  all(".chip.variant")[0]?.remove();
  for (const chip of all(".chip.variant", fresh)) {
    chip.onclick = () => openDialog("terms-dialog");
    byId("crowd").before(chip);
  }
}

/**
 * @param {Page} page
 * @param {string} address
 */
async function openForm(page, address) {
  const [markup, { startRulesFields }] = await Promise.all([fetchMarkup(address), import("../../setup.js"), loadStyles("css/setup.css")]);
  const { room } = page.state();
  if (!room.result || all("#rematch-dialog[open]").length) return;
  const dialog = /** @type {HTMLDialogElement} */ (markup.getElementById("rematch-dialog"));
  document.getElementById(dialog.id)?.remove();
  document.body.append(dialog);
  startRulesFields(all(".rules-fields", dialog)[0], room.start);
  const form = /** @type {HTMLFormElement} */ (byId("rematch-form"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    const answer = await fetch(address, { method: "POST", body }).then((response) => response.json()).catch(() => ({}));
    if (!dialog.open) return;
    if (!answer.terms) return void (byId("rematch-error").textContent = answer.message ?? t("net.unreachable"));
    dialog.close();
    page.send({ type: "offer", kind: "rematch", terms: answer.terms });
  };
  openDialog(dialog.id);
}

/**
 * @param {Page} page
 * @param {HTMLElement} panel
 * @param {State} first
 */
export function startTerms(page, panel, first) {
  const address = url("r", first.room.id, "rematch");
  const proposal = el("div", { id: "proposal" });
  proposal.setAttribute("role", "status");
  panel.append(proposal);

  const opener = el("button", { id: "other-terms", type: "button", className: "button" }, t("after.otherTerms"));
  opener.onclick = () => openForm(page, address).catch(() => toast(t("net.unreachable")));
  all('[data-action="rematch"]')[0].after(opener);

  /** @param {State} state */
  const proposedIn = ({ room }) => JSON.stringify(room.offer?.proposed) ?? "";
  const followProposal = follow(page, address, proposedIn, (markup, key) => {
    const [words] = all("[data-terms]", markup);
    // If the offer has changed meanwhile, its event is on its way.
    if (JSON.stringify(JSON.parse(words?.dataset.terms ?? "null")) !== key) return;
    proposal.replaceChildren(words);
    page.change({ termsShown: key });
  });
  const followGame = follow(page, location.pathname, ({ room }) => termsOf(room), restate, termsOf(first.room));

  return (/** @type {State} */ state) => {
    const { room, termsShown } = state;
    const seated = Boolean(room.you && room.result && !room.party && room.seats.e && room.seats.r);
    opener.hidden = !seated || Boolean(room.offer) || state.link === "gone";
    if (!seated) /** @type {HTMLDialogElement | null} */ (document.getElementById("rematch-dialog"))?.close();
    if (termsShown && termsShown !== proposedIn(state)) {
      proposal.replaceChildren();
      page.change({ termsShown: undefined });
    }
    followProposal(state);
    followGame(state);
  };
}
