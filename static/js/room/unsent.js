// The guest's own chat lines that the server has not confirmed, or has refused, at the end of the chat.

import { byId, el } from "../dom.js";
import { t } from "../text.js";

/**
 * @param {import("./main.js").Page} page
 * @param {import("../outbox.js").Entry} entry
 * @param {string} words
 */
export function unsentLine(page, { request, failed }, words) {
  const status = failed ? "net.notSent" : page.state().link === "offline" ? "net.unconfirmed" : "net.sending";
  const line = el("p", { className: "unsent" }, el("bdi", {}, words), " ", el("span", { className: "aside" }, t(status)));
  /** @param {string} label @param {boolean} again */
  const button = (label, again) => el("button", {
    type: "button",
    className: "button",
    onclick() {
      byId("chat").focus();
      page.discard(request.requestId);
      if (again) page.send({ type: "chat", text: request.text });
    },
  }, t(label));
  if (failed) line.append(" ", button("net.sendAgain", true), " ", button("net.delete", false));
  return line;
}
