// The maker's list of spectators, with Mute, Send away and the switch that closes the room. It loads when first opened.

import { byId, el, setText } from "../dom.js";
import { loadTexts, t } from "../text.js";
import { openDialog } from "../ui/dialog.js";

/** @typedef {{id: string, name: string, here?: boolean, muted?: boolean, ejected?: boolean}} Spectator */

await loadTexts("seat");

/**
 * Shows the list that the server has sent. Each request is answered with a new one.
 * @param {import("./main.js").Page} page
 * @param {{closed: boolean, spectators: Spectator[]}} list
 */
export function show({ send }, { closed, spectators }) {
  const focused = document.activeElement?.id;
  const box = el("input", { id: "room-closed", type: "checkbox", checked: closed, onchange: () => send({ type: "close", on: box.checked }) });
  const rows = spectators.map(({ id, name, here, muted, ejected }) => {
    /** @type {(type: string, on: boolean, label: string) => HTMLElement} */
    const button = (type, on, label) => el("button", { id: `${type}-${id}`, type: "button", className: "button", onclick: () => send({ type, who: id, on }) }, label);
    const who = el("bdi", { translate: false }, name || t("seat.unnamed", { code: id.slice(0, 4) }));
    const row = el("div", { className: "row", role: "group" }, el("span", {}, who, here ? "" : ` · ${t("seat.gone")}`));
    row.setAttribute("aria-label", who.textContent ?? "");
    row.append(button("mute", !muted, t(muted ? "seat.unmute" : "seat.mute")), button("eject", !ejected, t(ejected ? "seat.readmit" : "seat.eject")));
    return row;
  });
  setText(byId("extra-dialog-title"), t("seat.spectators"));
  byId("extra").replaceChildren(
    el("label", { className: "check" }, box, t("seat.close")),
    el("div", { className: "stack spectators" }, ...(rows.length ? rows : [el("p", { className: "soft" }, t("seat.noSpectators"))])),
  );
  byId("extra-dialog").dataset.shows = "spectators";
  openDialog("extra-dialog");
  if (focused) byId(focused)?.focus();
}
