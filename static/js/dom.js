// Finds and makes the nodes of a page, and keeps a guest's small preferences.

/**
 * The element with an id, which the page is known to hold.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Every element that matches a selector.
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export function all(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * The data that the server put in a JSON script element.
 * @param {string} id
 * @returns {any}
 */
export function pageData(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/**
 * Makes an element. Strings among its children are text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @type {WeakMap<Element, string>} */
const written = new WeakMap();

/**
 * Sets a node's content unless it was given the same before, which spares a live region from repeating itself.
 * What the node reads is no guide after that, since a browser's translator rewrites it.
 * @param {Element} node
 * @param {...(Node | string)} content
 */
export function setText(node, ...content) {
  const text = content.map((part) => (typeof part === "string" ? part : part.textContent)).join("");
  // The server's words lack the markup that content of nodes brings.
  const known = written.get(node) ?? (content.every((part) => typeof part === "string") && node.textContent);
  if (known !== text) node.replaceChildren(...content);
  written.set(node, text);
}

/**
 * A person's name, which neither disturbs the line around it nor is translated with it.
 * @param {string} name
 * @param {string} [className]
 */
export const properName = (name, className = "") => el("bdi", { className, translate: false }, name);

/**
 * A preference kept on this device under "siam.NAME", or "". A browser may forbid storage altogether.
 * @param {string} name
 */
export function recall(name) {
  try {
    return localStorage.getItem(`siam.${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`siam.${name}`, value);
  } catch {
    // The preference lasts as long as the page.
  }
}
