// The bar at the top of a page that shows calls, with their countdowns and buttons.

import { all, el, setText } from "../dom.js";
import { url } from "../link.js";
import { startDelivery } from "../party/delivery.js";
import { say, t } from "../text.js";
import { formatTime } from "../ui/clock.js";
import { renderKeyed } from "../ui/keyed-list.js";
import { dismiss } from "./dismissed.js";

/** @import { Call } from "./state.js" */

const TICK_MS = 250;

/**
 * @param {object} page
 * @param {() => void} page.onDismiss
 * @param {() => void} page.onAnswer a button has been pressed
 * @returns {(calls: Call[]) => void} shows these calls, and no others
 */
export function startBar({ onDismiss, onAnswer }) {
  const bar = el("aside", { id: "calls" });
  bar.setAttribute("aria-label", t("calls.title"));
  bar.setAttribute("aria-live", "assertive");
  document.body.prepend(bar);
  /** @type {Call[]} */
  let shown = [];
  let timer = 0;
  /** @type {Map<string, ReturnType<typeof startDelivery>>} */
  const deliveries = new Map();
  /** What became of the last command, under the call whose button gave it. */
  const outcome = el("small");

  /**
   * @param {string} party
   * @param {object} command
   */
  function send(party, command) {
    const deliver = deliveries.get(party) ?? startDelivery(party, (words) => setText(outcome, words));
    deliveries.set(party, deliver);
    void deliver(command);
  }

  function tick() {
    clearTimeout(timer);
    for (const [i, node] of all(".countdown", bar).entries()) {
      const { until } = shown[i];
      setText(node, until ? formatTime(Math.max(0, until - performance.now()), false) : "");
    }
    if (shown.some(({ until }) => until)) timer = setTimeout(tick, TICK_MS);
  }

  /** @param {Call} call */
  function row({ key, text, params, route, buttons = [], until }) {
    const words = el("p", {}, ...say(text, params));
    const countdown = el("b", { className: "countdown" });
    countdown.setAttribute("role", "timer");
    countdown.setAttribute("aria-live", "off");
    const node = el("div", { className: "call" }, words, countdown);
    for (const [i, { label, party, command }] of buttons.entries()) {
      const onclick = () => {
        onAnswer();
        setText(outcome, "");
        words.append(outcome);
        send(party, command);
      };
      node.append(el("button", { type: "button", className: i ? "button" : "button primary", onclick }, t(label)));
    }
    if (route) node.append(el("a", { className: "button primary", href: url(...route) }, t("calls.go")));
    // A question with a deadline stays until it is answered.
    if (until && buttons.length) return node;
    const close = el("button", { type: "button", className: "icon-button" }, "×");
    close.setAttribute("aria-label", t("calls.dismiss"));
    close.onclick = () => {
      dismiss(key, !until);
      onDismiss();
    };
    node.append(close);
    return node;
  }

  return (calls) => {
    shown = calls;
    // A deadline is corrected by each message, which must not take a button from under a finger.
    renderKeyed(bar, calls.map((call) => ({ ...call, until: Number(Boolean(call.until)) })), row);
    tick();
  };
}
