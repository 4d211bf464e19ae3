// The button that turns notifications on and off. Only a secure page loads it.

import { api } from "../api.js";
import { el } from "../dom.js";
import { url } from "../link.js";
import { loadTexts, t } from "../text.js";
import { canPush, isSubscribed, subscribe, unsubscribe } from "./subscription.js";

/** Only Safari on an iPhone or iPad has `standalone` without Web Push. */
const needsHomeScreen = !canPush && "standalone" in navigator && !navigator.standalone;

/**
 * Makes the buttons of one switch. There is none if the browser or the server has no Web Push.
 * @param {(words: string) => void} tell shows what a tap led to
 * @returns {Promise<(() => HTMLButtonElement) | undefined>}
 */
export async function noticeSwitch(tell) {
  if (!canPush && !needsHomeScreen) return undefined;
  const [{ key }, subscribed] = await Promise.all([api(["push"]), isSubscribed(), loadTexts("push")]);
  if (!key) return undefined;
  /** @type {HTMLButtonElement[]} */
  const buttons = [];
  let on = subscribed;
  let busy = false;
  // The language or the cookie may have changed since the last visit.
  if (on) subscribe(key).catch(() => undefined);

  function render() {
    for (const button of buttons) {
      button.textContent = t(on ? "push.turnOff" : "push.turnOn");
      button.dataset.notices = on ? "on" : "off";
    }
  }

  async function toggle() {
    if (needsHomeScreen) return location.assign(url("home-screen", (await api(["guests", "links"], {})).code));
    // Safari asks only in the very turn of a tap, so nothing is awaited before this.
    if (!on && (await Notification.requestPermission()) !== "granted") return tell(t("push.blocked"));
    await (on ? unsubscribe() : subscribe(key));
    on = !on;
    render();
    tell(t(on ? "push.on" : "push.off"));
  }

  async function onclick() {
    if (busy) return;
    busy = true;
    await toggle().catch((error) => tell(error instanceof DOMException ? t("push.failed") : t("push.refused", { why: error.message })));
    busy = false;
  }

  return () => {
    const button = el("button", { type: "button", className: "button", onclick });
    buttons.push(button);
    render();
    return button;
  };
}

/**
 * Puts a switch, and a line for its words, in an element that is hidden until then.
 * @param {HTMLElement} place
 */
export async function offerNotices(place) {
  const words = el("p", { className: "soft" });
  words.setAttribute("role", "status");
  const button = await noticeSwitch((said) => (words.textContent = said));
  if (!button) return;
  place.append(button(), words);
  place.hidden = false;
}
