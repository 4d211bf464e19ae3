// Hands a link to someone else. Plain http has neither navigator.share nor navigator.clipboard.

/**
 * Selects a field's text, and tells whether it could be copied.
 * @param {HTMLInputElement} field
 */
export function copy(field) {
  field.focus();
  field.setSelectionRange(0, field.value.length);
  return document.execCommand("copy");
}

/**
 * Offers a link to the device's share sheet, and tells whether there was one, even if it was dismissed.
 * @param {string} url
 * @param {string} [text] a line to go with it
 */
export async function share(url, text) {
  try {
    await navigator.share(text ? { text, url } : { url });
    return true;
  } catch (error) {
    return /** @type {Error} */ (error).name === "AbortError";
  }
}
