// The buttons and keys that step through a game.

import { byId } from "../dom.js";

/** A held button repeats after this long, and then this often. */
const HOLD_MS = 400;
const REPEAT_MS = 180;

/** @type {Record<string, string | undefined>} */
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last", f: "flip", Escape: "resume" };
/** @type {Record<string, string | undefined>} */
const SLIDER_KEYS = { ArrowDown: "previous", ArrowUp: "next" };

/** @param {Record<string, () => void>} actions by the id of their button */
export function listenToSteps(actions) {
  for (const [id, act] of Object.entries(actions)) {
    const wasHeld = id === "previous" || id === "next" ? repeatWhileHeld(byId(id), act) : () => false;
    byId(id).addEventListener("click", (event) => {
      event.preventDefault();
      if (!wasHeld() || !event.detail) act();
    });
  }
  // The board keeps the arrow keys to itself while one of its cells has the focus.
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const id = KEYS[event.key] ?? (target.id === "graph" ? SLIDER_KEYS[event.key] : undefined);
    if (!id || event.altKey || event.ctrlKey || event.metaKey || target.matches("input, select")) return;
    event.preventDefault();
    actions[id]();
  });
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
