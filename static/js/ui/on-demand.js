// Fetches the styles and the markup of a part that a page loads only when it is needed.

import { el } from "../dom.js";
import { asset } from "../link.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Adds a style sheet to the page, once. One that failed is asked for again at the next call.
 * @param {string} name such as "css/after.css"
 */
export function loadStyles(name) {
  const loading = sheets.get(name) ?? new Promise((onload, fail) => {
    const link = el("link", { rel: "stylesheet", href: asset(name), onload });
    link.onerror = () => {
      sheets.delete(name);
      link.remove();
      fail(new Error(name));
    };
    document.head.append(link);
  });
  sheets.set(name, loading);
  return loading;
}

/**
 * Gets some of the server's HTML, to take nodes from. Nothing in it runs or loads meanwhile.
 * @param {string} address
 */
export async function fetchMarkup(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}
