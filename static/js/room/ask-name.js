// Asks a player for their name at their first Share, so that the link can say who invites.

import { api } from "../api.js";
import { all, byId, el, remember } from "../dom.js";
import { loadTexts, t } from "../text.js";
import { seatName } from "./state.js";

/**
 * Closing the dialog shares nothing, and leaves the question for the next Share.
 * @param {import("./main.js").Page} page
 * @param {() => void} share is called within the tap that answers, since a browser shares and copies only then
 */
export async function askName(page, share) {
  await loadTexts("invitation");
  if (document.getElementById("name-dialog")) return;
  const heading = /** @type {HTMLElement} */ (all("#rename-dialog .heading")[0].cloneNode(true));
  Object.assign(all("h2", heading)[0], { id: "name-title", textContent: t("invitation.ask") });
  const { maxLength } = /** @type {HTMLInputElement} */ (byId("rename-text"));
  const field = el("input", { id: "name-text", maxLength, required: true, pattern: ".*\\S.*", autofocus: true, dir: "auto", enterKeyHint: "send" });
  field.setAttribute("autocomplete", "nickname");
  const skip = el("button", { id: "name-skip", type: "button", className: "button" }, t("invitation.skip"));
  const form = el(
    "form",
    { className: "stack" },
    el("label", { className: "field" }, t("invitation.why"), field),
    el("div", { className: "choices" }, skip, el("button", { id: "name-share", className: "button primary" }, t("invitation.share"))),
  );
  const dialog = el("dialog", { id: "name-dialog", onclose: () => dialog.remove() }, heading, form);
  dialog.setAttribute("aria-labelledby", "name-title");

  /** @param {string} name a made-up one is kept too, so that no browser of this person asks again */
  function answer(name) {
    page.unasked = false;
    remember("name", (page.name = name));
    // A name that is not kept is asked for again on another visit.
    api(["guests", "name"], { name }).catch(() => {});
    dialog.close();
    share();
  }

  skip.onclick = () => answer(seatName(page.state().room) ?? page.name);
  form.onsubmit = (event) => {
    event.preventDefault();
    const name = field.value.trim();
    page.send({ type: "rename", name });
    answer(name);
  };
  document.body.append(dialog);
  dialog.showModal();
}
