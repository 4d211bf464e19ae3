// What keeps a guest in the lobby from missing anything: the call's sound, the screen, and a line on what has happened.

import { expectCall, flagTitle, ring } from "../calls/attention.js";
import { dismiss, isDismissed } from "../calls/dismissed.js";
import { callOfParty } from "../calls/state.js";
import { byId, recall, remember, setText } from "../dom.js";
import { say, t } from "../text.js";
import { closeDialogs } from "../ui/dialog.js";
import { keepAwake } from "../ui/wake-lock.js";
import { isCallable, noticeOf } from "./next-step.js";

/** @import { State } from "./state.js" */

let alerted = "";
let wasCallable = false;

/** @param {State} state */
export function alertGuest(state) {
  const callable = isCallable(state);
  expectCall("lobby", callable);
  void holdScreen(state.party.id, callable);
  showNotice(state);

  const call = callOfParty(state, "");
  flagTitle("lobby", call?.rings ? t(call.text, call.params) : "");
  if (call?.rings && call.key !== alerted) {
    closeDialogs();
    scrollTo(0, 0);
    void ring();
  }
  alerted = call?.key ?? "";
  // The guest's other tabs learn from this that a party may call them.
  if (callable && !wasCallable) remember("engaged", String(Date.now()));
  wasCallable = callable;
}

/**
 * Keeps the screen on or, where the browser will not, asks the guest to, once in each party.
 * @param {string} party
 * @param {boolean} wanted
 */
async function holdScreen(party, wanted) {
  const visible = !document.hidden;
  const held = await keepAwake("lobby", wanted);
  if (held || !wanted) byId("keep-awake").hidden = true;
  else if (visible && recall("toldAwake") !== party) {
    remember("toldAwake", party);
    byId("keep-awake").hidden = false;
  }
}

/** @param {State} state */
function showNotice(state) {
  const notice = noticeOf(state);
  const shown = notice && !isDismissed(notice.key) ? notice : undefined;
  byId("notice").classList.toggle("visually-hidden", !shown);
  byId("notice-close").hidden = !shown;
  setText(byId("notice-words"), ...(shown ? say(shown.text, shown.params) : []));
  byId("notice-close").onclick = () => {
    dismiss(shown?.key ?? "");
    showNotice(state);
  };
}
