// Opens and closes the dialogs that `dialog` in views/dialog.templ renders.

import { all, byId } from "../dom.js";

/**
 * Opens a dialog alone. On a small screen it borrows the panel that a large one shows beside the board.
 * @param {string} id
 */
export function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  if (dialog.open) return;
  closeDialogs();
  const panel = dialog.dataset.borrows && byId(dialog.dataset.borrows);
  if (panel && !panel.offsetParent) {
    const place = new Comment();
    panel.replaceWith(place);
    dialog.append(panel);
    dialog.addEventListener("close", () => place.replaceWith(panel), { once: true });
  }
  dialog.onclick = ({ target, offsetX: x, offsetY: y }) => {
    const onBackdrop = target === dialog && (x < 0 || y < 0 || x > dialog.offsetWidth || y > dialog.offsetHeight);
    if (onBackdrop && "backdropCloses" in dialog.dataset) dialog.close();
  };
  dialog.showModal();
  for (const list of all(".scroller", dialog)) list.scrollTop = list.scrollHeight;
}

export function closeDialogs() {
  for (const dialog of all("dialog[open]")) /** @type {HTMLDialogElement} */ (dialog).close();
}
