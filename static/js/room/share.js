// Hands a link to someone else. Plain http has neither navigator.share nor navigator.clipboard.

import { t } from "../text.js";
import { toast } from "./dialogs.js";

/**
 * Shares the link in a field by the device's own means, or else copies it.
 * @param {HTMLInputElement} field
 */
export async function share(field) {
  try {
    if (navigator.share) return await navigator.share({ url: field.value });
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") return;
  }
  field.focus();
  field.setSelectionRange(0, field.value.length);
  toast(t(document.execCommand("copy") ? "room.copied" : "room.copyByHand"));
}
