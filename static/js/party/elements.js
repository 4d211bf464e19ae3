// The small elements that a party's pages are made of.

import { byId, el, properName, setText } from "../dom.js";
import { t } from "../text.js";
import { renderKeyed } from "../ui/keyed-list.js";

/**
 * Keeps one of the page's lists, with its count, and hides its card when it is empty.
 * @template {{key?: unknown}} Item
 * @param {string} id
 * @param {Item[]} items
 * @param {(item: Item) => Element} make
 */
export function renderCardList(id, items, make) {
  /** @type {HTMLElement} */ (byId(id).parentElement).hidden = !items.length;
  setText(byId(`${id}-count`), String(items.length));
  renderKeyed(byId(id), items, make);
}

/**
 * Folds a long list away after its first rows, but for the reader's own, until its button is pressed.
 * @param {HTMLElement} more the button
 * @param {HTMLElement[]} rows
 * @param {number} shown
 */
export function fold(more, rows, shown) {
  const open = more.getAttribute("aria-expanded") === "true";
  rows.forEach((row, i) => row.classList.toggle("folded", !open && i >= shown && !row.matches(".mine")));
  more.hidden = rows.length <= shown;
  setText(more, open ? t("party.showFewer") : t("party.showAll", { n: rows.length }));
  more.onclick = () => {
    more.setAttribute("aria-expanded", String(!open));
    fold(more, rows, shown);
    if (open) more.scrollIntoView({ block: "nearest" });
  };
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
export const nameNode = (name) => properName(name, "name");

/** @param {string} side */
export function animalIcon(side) {
  const icon = el("span", { className: "animal" });
  icon.dataset.side = side;
  return icon;
}
