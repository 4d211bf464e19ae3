// The import form: a chosen or dropped file is sent at once, and a faulty line is selected.

import { byId } from "./dom.js";

/** Room for the form's own headers within the server's limit. */
const WRAPPING_BYTES = 1024;

const form = /** @type {HTMLFormElement} */ (byId("import"));
const file = /** @type {HTMLInputElement} */ (byId("file"));
const record = /** @type {HTMLTextAreaElement} */ (byId("record"));

/** Tells whether the server would read the form, since one that is too large comes back empty. */
function fits() {
  const text = record.value.replaceAll("\n", "\r\n");
  if (new Blob([text, ...(file.files ?? [])]).size + WRAPPING_BYTES <= Number(form.dataset.max)) return true;
  byId("fault").textContent = form.dataset.tooLarge ?? "";
  file.value = "";
  return false;
}

function sendFile() {
  // Unlike form.submit(), a click lets the listeners check the form and send it once.
  if (file.files?.length) byId("send").click();
}

/** @param {number} number from 1 */
function selectLine(number) {
  const lines = record.value.split("\n");
  if (!lines[number - 1]) return;
  const end = lines.slice(0, number).join("\n").length;
  record.focus();
  record.setSelectionRange(end - lines[number - 1].length, end);
  record.scrollTop = (record.scrollHeight * (number - 2)) / lines.length;
}

form.addEventListener("submit", (event) => fits() || event.preventDefault());
file.addEventListener("change", sendFile);
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  file.files = event.dataTransfer.files;
  sendFile();
});
// After Back, the file that was just imported would otherwise win over a pasted text.
addEventListener("pageshow", () => (file.value = ""));
selectLine(Number(record.dataset.line));
