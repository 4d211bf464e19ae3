// The page of a person's browsers: it has links made, and shows each one once.

import { api } from "./api.js";
import { all, byId } from "./dom.js";
import { url } from "./link.js";
import { t } from "./text.js";
import { openDialog } from "./ui/dialog.js";
import { copy } from "./ui/share.js";

const LOOK_MS = 2000;

/** @typedef {{code: string, url: string, expiresMs?: number}} Link */

/**
 * Has a button make a link, and show it in a dialog.
 * @param {string} buttonId
 * @param {string} route
 * @param {string} dialogId
 * @param {(dialog: HTMLDialogElement, link: Link) => void} onShown
 */
function offer(buttonId, route, dialogId, onShown) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(dialogId));
  const field = /** @type {HTMLInputElement} */ (all("input", dialog)[0]);
  let asking = false;
  all(".secret button", dialog)[0].onclick = () => tell(dialog, t(copy(field) ? "secret.copied" : "secret.copyByHand"));
  byId(buttonId).onclick = async () => {
    if (asking) return;
    asking = true;
    byId("trouble").textContent = "";
    try {
      /** @type {Link} */
      const link = await api(["guests", route], {});
      field.value = link.url;
      all("img", dialog)[0].setAttribute("src", url("link", link.code, "qr.svg"));
      tell(dialog, "");
      openDialog(dialogId);
      onShown(dialog, link);
    } catch (error) {
      byId("trouble").textContent = /** @type {Error} */ (error).message;
      byId("trouble").scrollIntoView({ block: "nearest" });
    }
    asking = false;
  };
}

/**
 * @param {HTMLElement} dialog
 * @param {string} words
 */
function tell(dialog, words) {
  all("[role=status]", dialog)[0].textContent = words;
}

let looking = 0;

/**
 * Shows the new list once another browser has joined, or says that the link has run out.
 * @param {HTMLElement} dialog
 * @param {Link} link
 */
function awaitJoin(dialog, { expiresMs = 0 }) {
  const until = Date.now() + expiresMs;
  clearInterval(looking);
  looking = setInterval(async () => {
    if (document.hidden) return;
    if (Date.now() > until) {
      clearInterval(looking);
      tell(dialog, t("secret.expired"));
    }
    const person = await api(["guests", "browsers"]).catch(() => undefined);
    const joined = person?.browsers.length > all("#browsers > li").length;
    // A recovery link is shown only once, so it must not be taken off the screen.
    if (joined && !all("#recovery[open]").length) location.replace(`${url("browsers")}?done=joined`);
  }, LOOK_MS);
}

offer("add-browser", "links", "link", awaitJoin);
offer("make-recovery", "recovery", "recovery", (dialog) => (dialog.onclose = () => location.replace(url("browsers"))));
// A reload must not say again what the last form did.
history.replaceState(null, "", url("browsers"));
