// The keys that step through a game.

/** @type {Record<string, string | undefined>} */
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last", f: "flip", Escape: "resume" };
/** @type {Record<string, string | undefined>} */
const SLIDER_KEYS = { ArrowDown: "previous", ArrowUp: "next" };

/**
 * @param {Record<string, (() => void) | undefined>} actions a key with no action is left alone
 * @param {string} ignored selects the elements that have their own use for these keys
 */
export function listenToStepKeys(actions, ignored) {
  addEventListener("keydown", (event) => {
    const target = /** @type {Element} */ (event.target);
    const act = actions[KEYS[event.key] ?? ((target.matches("[role=slider]") && SLIDER_KEYS[event.key]) || "")];
    if (!act || event.altKey || event.ctrlKey || event.metaKey || target.closest(ignored)) return;
    event.preventDefault();
    act();
  });
}
