// Dialogs and passing notices.

import { all, byId } from "../dom.js";

const TOAST_MS = 5000;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

/**
 * Opens a dialog alone. On a small screen it borrows the panel that a large one shows beside the board.
 * @param {string} id
 */
export function openDialog(id) {
  closeDialogs();
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const panel = dialog.dataset.borrows && byId(dialog.dataset.borrows);
  if (panel && !panel.offsetParent) {
    const place = new Comment();
    panel.replaceWith(place);
    dialog.append(panel);
    dialog.addEventListener("close", () => place.replaceWith(panel), { once: true });
  }
  dialog.onclick = ({ target, offsetX: x, offsetY: y }) => {
    const onBackdrop = target === dialog && (x < 0 || y < 0 || x > dialog.offsetWidth || y > dialog.offsetHeight);
    if (onBackdrop) dialog.close();
  };
  dialog.showModal();
  for (const list of all(".scroller", dialog)) list.scrollTop = list.scrollHeight;
}

export function closeDialogs() {
  for (const dialog of all("dialog[open]")) /** @type {HTMLDialogElement} */ (dialog).close();
}

/**
 * Shows a notice for a few seconds.
 * @param {...(Node | string)} content
 */
export function toast(...content) {
  const node = byId("toast");
  // Nothing outside an open dialog can be seen well, or heard at all.
  const host = all("dialog[open]")[0] ?? byId("room");
  if (node.parentNode !== host) host.append(node);
  node.replaceChildren(...content);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => node.replaceChildren(), TOAST_MS);
}
