// Sends a posted form once, however often its button is tapped while the answer is on its way.

/** Nothing tells a page that its guest has pressed Stop, so a form that has led nowhere by then may be sent again. */
const PATIENCE_MS = 20_000;

/** The button, or else the form, whose answer is awaited. @type {Element | undefined} */
let busy;
let timer = 0;

function release() {
  clearTimeout(timer);
  busy?.removeAttribute("aria-busy");
  busy = undefined;
}

// The window hears a form after the form's own listeners, which may have stopped it.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (busy) return event.preventDefault();
  busy = event.submitter ?? form;
  busy.setAttribute("aria-busy", "true");
  timer = setTimeout(release, PATIENCE_MS);
});
// Back may bring the page to life as it was left.
addEventListener("pagehide", release);
