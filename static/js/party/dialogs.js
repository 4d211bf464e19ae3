// Fills the one dialog of a party's page.

import { byId, el, setText } from "../dom.js";
import { closeDialogs, openDialog } from "../ui/dialog.js";
import { button } from "./elements.js";

/**
 * Opens the page's dialog.
 * @param {string | Node} title
 * @param {...Node} content
 */
export function showDialog(title, ...content) {
  setText(byId("dialog-title"), title);
  byId("dialog-error").replaceChildren();
  byId("dialog-body").replaceChildren(...content);
  openDialog("dialog");
  /** @type {HTMLElement | null} */ (document.querySelector("#dialog-body :is(input, button)"))?.focus();
}

/**
 * Closes the dialog once what it asked for has been done.
 * @param {Promise<unknown>} answer undefined if it was refused
 */
export async function closeIfDone(answer) {
  if (await answer) closeDialogs();
}

/**
 * Asks before something that can't be undone.
 * @param {string} label
 * @param {(string | Node)[]} consequence
 * @param {() => Promise<unknown>} act
 */
export function confirmFirst(label, consequence, act) {
  const yes = button(label, () => closeIfDone(act()), "danger");
  yes.id = "confirm";
  showDialog(label, el("p", {}, ...consequence), yes);
}

/**
 * A form of one line that changes a name.
 * @param {string} label
 * @param {string} name
 * @param {(name: string) => Promise<unknown>} rename
 */
export function renameForm(label, name, rename) {
  const input = el("input", { value: name, required: true, maxLength: 40, dir: "auto" });
  input.setAttribute("aria-label", label);
  const form = el("form", { className: "rename" }, input, el("button", { className: "button" }, label));
  form.onsubmit = (event) => {
    event.preventDefault();
    void closeIfDone(rename(input.value));
  };
  return form;
}
