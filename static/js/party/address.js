// Follows the address at which guests get in, which changes with the host's network.

import { api } from "../api.js";
import { el, pageData } from "../dom.js";
import { url } from "../link.js";
import { t } from "../text.js";
import { partyId } from "./connection.js";
import { showDialog } from "./dialogs.js";

/**
 * @typedef {object} Address
 * @property {string} url
 * @property {string} short
 * @property {boolean} [lan]
 * @property {boolean} [offline]
 * @property {string} [named]
 * @property {{addr: string, interface: string, kind: string, shared?: boolean}[]} [candidates]
 */

const POLL_MS = 2000;

/** @type {Address} */
let address = pageData("party-data").address;

/**
 * Where the QR code of one of the party's links is drawn.
 * @param {Record<string, string>} query
 */
export const qrUrl = (query) => `${url("p", partyId, "qr.svg")}?${new URLSearchParams(query)}`;

/**
 * Opens a dialog with the guests' link, for a friend to scan.
 * @param {string} title
 */
export function showInvitation(title) {
  showDialog(title, el("img", { className: "qr", src: qrUrl({ of: address.url }), alt: t("party.qr") }), el("p", { className: "address", translate: false }, address.url));
}

/**
 * Keeps an image of the guests' QR code current, and tells the page each time that it has looked.
 * @param {HTMLElement} image
 * @param {(address: Address) => void} show
 */
export function followAddress(image, show) {
  const draw = () => {
    // The server ignores the query, which only makes the browser fetch the code again.
    const source = qrUrl({ of: address.url });
    if (image.getAttribute("src") !== source) image.setAttribute("src", source);
    show(address);
  };
  const look = async () => {
    address = await api(["parties", partyId, "address"]).catch(() => address);
    draw();
    setTimeout(look, POLL_MS);
  };
  image.onerror = () => image.removeAttribute("src");
  draw();
  if (address.lan) setTimeout(look, POLL_MS);
}
