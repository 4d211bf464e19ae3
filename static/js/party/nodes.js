// The small nodes that a party's pages are made of, and how lists of them are kept current.

import { byId, el, setText } from "../dom.js";

/** @type {WeakMap<Element, {key: unknown, signature: string}>} */
const drawn = new WeakMap();

/**
 * Makes a parent's children stand for items. A child is made again only when
 * its item has changed, so a tap or the focus is not lost to someone else's news.
 * @template {{key?: unknown}} Item
 * @param {Element} parent
 * @param {Item[]} items plain data, holding all that `make` shows
 * @param {(item: Item) => Element} make
 */
export function keep(parent, items, make) {
  const before = new Map([...parent.children].map((child) => [drawn.get(child)?.key, child]));
  const children = items.map((item) => {
    const signature = JSON.stringify(item);
    const old = before.get(item.key);
    if (old && drawn.get(old)?.signature === signature) return old;
    const child = make(item);
    drawn.set(child, { key: item.key, signature });
    return child;
  });
  const focused = [...parent.children].find((child) => child.contains(document.activeElement));
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => parent.children[i] === child || parent.insertBefore(child, parent.children[i] ?? null));
  if (focused && !focused.isConnected) {
    const heir = children.find((child) => drawn.get(child)?.key === drawn.get(focused)?.key);
    const control = heir?.matches("a, button") ? heir : heir?.querySelector("a, button");
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  }
}

/**
 * Keeps one of the page's lists, with its count, and hides its card when it is empty.
 * @template {{key?: unknown}} Item
 * @param {string} id
 * @param {Item[]} items
 * @param {(item: Item) => Element} make
 */
export function keepList(id, items, make) {
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !items.length;
  setText(byId(`${id}-count`), String(items.length));
  keep(byId(id), items, make);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [classes]
 */
export const button = (label, onclick, classes = "") => el("button", { type: "button", className: `button ${classes}`, onclick }, label);

/**
 * A guest's name, which can't disturb the line around it.
 * @param {string} name
 */
export const nameNode = (name) => el("bdi", { className: "name" }, name);

/** @param {string} side */
export function animal(side) {
  const icon = el("span", { className: "animal" });
  icon.dataset.side = side;
  return icon;
}

/**
 * Opens the page's dialog.
 * @param {string} title
 * @param {...Node} content
 */
export function openDialog(title, ...content) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  setText(byId("dialog-title"), el("bdi", {}, title));
  byId("dialog-trouble").replaceChildren();
  byId("dialog-body").replaceChildren(...content);
  if (!dialog.open) dialog.showModal();
  /** @type {HTMLElement | null} */ (dialog.querySelector("#dialog-body :is(input, button)"))?.focus();
}

export const closeDialog = () => /** @type {HTMLDialogElement} */ (byId("dialog")).close();

/**
 * Closes the dialog once what it asked for has been done.
 * @param {Promise<unknown>} answer undefined if it was refused
 */
export async function thenClose(answer) {
  if (await answer) closeDialog();
}

/**
 * Asks before something that can't be undone.
 * @param {string} label
 * @param {(string | Node)[]} consequence
 * @param {() => Promise<unknown>} act
 */
export function confirmFirst(label, consequence, act) {
  const yes = button(label, () => thenClose(act()), "danger");
  yes.id = "confirm";
  openDialog(label, el("p", {}, ...consequence), yes);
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
    void thenClose(rename(input.value));
  };
  return form;
}
