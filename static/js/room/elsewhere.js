// The room's dialog with its snippet and its stream's address. It loads when first opened.

import { byId, el, setText } from "../dom.js";
import { url } from "../link.js";
import { t } from "../text.js";
import { openDialog } from "../ui/dialog.js";
import { fillElsewhere } from "../ui/elsewhere.js";

/**
 * @param {import("./main.js").Page} page
 * @param {HTMLElement} button has the room's watch-only id
 */
export async function show({ origin }, { dataset: { id = "" } }) {
  const offers = el("div");
  Object.assign(offers.dataset, { embed: origin + url("embed", id), stream: origin + url("stream", id) });
  await fillElsewhere(offers);
  setText(byId("extra-dialog-title"), t("elsewhere.title"));
  byId("extra").replaceChildren(el("p", { className: "soft" }, t("elsewhere.noSeat")), offers);
  byId("extra-dialog").dataset.shows = "elsewhere";
  openDialog("extra-dialog");
}
