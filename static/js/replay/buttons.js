// The replay's buttons, of which those that step repeat while they are held.

import { byId } from "../dom.js";

/** A held button repeats after this long, and then this often. */
const HOLD_MS = 400;
const REPEAT_MS = 180;

/** @param {Record<string, () => void>} actions by the id of their button */
export function listenToButtons(actions) {
  for (const [id, act] of Object.entries(actions)) {
    const wasHeld = id === "previous" || id === "next" ? repeatWhileHeld(byId(id), act) : () => false;
    byId(id).addEventListener("click", (event) => {
      event.preventDefault();
      if (!wasHeld() || !event.detail) act();
    });
  }
}

/**
 * @param {HTMLElement} button
 * @param {() => void} act
 * @returns {() => boolean} whether the latest press has acted already
 */
function repeatWhileHeld(button, act) {
  let timer = 0;
  let held = false;
  function repeat() {
    held = true;
    act();
    timer = window.setTimeout(repeat, REPEAT_MS);
  }
  button.addEventListener("pointerdown", (event) => {
    clearTimeout(timer);
    held = false;
    if (!event.button) timer = window.setTimeout(repeat, HOLD_MS);
  });
  for (const type of ["pointerup", "pointerleave", "pointercancel"]) button.addEventListener(type, () => clearTimeout(timer));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  return () => held;
}
