// A notice that goes away by itself. A page that imports this holds a #toast, whose data-seconds says how soon.

import { all, byId } from "../dom.js";

const node = byId("toast");
const home = /** @type {Element} */ (node.parentElement);
let timer = 0;

/**
 * Shows a notice in place of the last one. With no content, it only clears that.
 * @param {...(Node | string)} content
 */
export function toast(...content) {
  // Nothing outside an open dialog can be seen well, or heard at all. A dialog's own alert keeps its notice.
  const [alert] = all("dialog[open] > [role=alert]");
  if (alert) return alert.replaceChildren(...content);
  const host = all("dialog[open]")[0] ?? home;
  if (node.parentNode !== host) host.append(node);
  node.replaceChildren(...content);
  clearTimeout(timer);
  timer = setTimeout(() => node.replaceChildren(), 1000 * Number(node.dataset.seconds));
}
