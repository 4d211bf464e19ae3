// The ways to show a game elsewhere: the snippet for another site, and the address for a streaming program.

import { el } from "../dom.js";
import { loadTexts, t } from "../text.js";
import { copy } from "./share.js";

const DELAYS = [0, 15, 30, 60, 180, 300];

/**
 * The HTML that frames an address.
 * @param {string} address
 * @param {string} title
 */
export function snippetOf(address, title) {
  const quote = (/** @type {string} */ text) => text.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<iframe src="${quote(address)}" title="${quote(title)}" width="400" height="560" style="max-width:100%;border:0"></iframe>`;
}

/**
 * A field to copy from, with a link that opens its address.
 * @param {string} id
 * @param {string} label
 */
function offer(id, label) {
  const field = el("input", { id, readOnly: true, translate: false });
  const said = el("span", { className: "soft", role: "status" });
  const onclick = () => said.replaceChildren(t(copy(field) ? "elsewhere.copied" : "elsewhere.copyByHand"));
  const link = el("a", { className: "button", target: "_blank" }, t("elsewhere.preview"));
  const row = el("div", { className: "row" }, el("button", { type: "button", className: "button primary", onclick }, t("elsewhere.copy")), link, said);
  return {
    label: el("label", { className: "field" }, el("b", {}, label), field),
    row,
    /** @param {string} address @param {string} [text] */
    set(address, text = address) {
      [link.href, field.value] = [address, text];
      said.replaceChildren();
    },
  };
}

/** @param {string} address */
function embedOffer(address) {
  const { label, row, set } = offer("snippet", t("elsewhere.snippet"));
  set(address, snippetOf(address, t("elsewhere.frameTitle")));
  return [label, row];
}

/**
 * @param {string} address
 * @param {number} [follow]
 */
function streamOffer(address, follow) {
  const { label, row, set } = offer("stream-link", t("elsewhere.stream"));
  const transparent = el("input", { id: "stream-transparent", type: "checkbox", onchange: update });
  const delay = el("select", { id: "stream-delay", onchange: update }, ...DELAYS.map((n) => el("option", { value: String(n) }, t("elsewhere.delayOf", { n }))));
  function update() {
    // A streaming program's browser does not know its user's language.
    const wanted = { lang: document.documentElement.lang, follow, transparent: Number(transparent.checked), delay: Number(delay.value) };
    set(`${address}?${Object.entries(wanted).flatMap(([name, value]) => (value ? `${name}=${value}` : [])).join("&")}`);
  }
  update();
  return [label, el("label", { className: "check" }, transparent, t("elsewhere.transparent")), el("label", { className: "row" }, t("elsewhere.delay"), delay), row];
}

/**
 * Fills an element, once, with an offer for each of its addresses: `data-embed` and `data-stream`.
 * @param {HTMLElement} node
 * @param {number} [follow] the member of a party whom the stream follows
 */
export async function fillElsewhere(node, follow) {
  await loadTexts("elsewhere");
  if (node.firstChild) return;
  const { embed, stream } = node.dataset;
  node.classList.add("stack");
  node.append(...(embed ? embedOffer(embed) : []), ...(stream ? streamOffer(stream, follow) : []));
}
