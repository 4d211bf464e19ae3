// Back shows a page as the browser stored it, however much has happened since. This fetches its lists again:
// the sections of its `main`. Unlike a reload, that leaves a form among them as it was filled in.

import { all } from "../dom.js";

/** @type {(() => void)[]} */
const starters = [];

/**
 * Calls `start` at once, and whenever the lists have been replaced.
 * @param {() => void} start
 */
export function withCurrentLists(start) {
  starters.push(start);
  start();
}

/** @param {Document} fresh */
function replaceLists(fresh) {
  const [main] = all("main");
  const [form] = all("main > form");
  for (const section of all("main > section")) section.remove();
  main.prepend(...all("main > section:not(form ~ *)", fresh));
  form?.after(...all("main > form ~ section", fresh));
  for (const start of starters) start();
}

addEventListener("pageshow", async ({ persisted }) => {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (!persisted && arrival?.type !== "back_forward") return;
  try {
    const answer = await fetch(location.href, { cache: "no-cache" });
    if (answer.ok) replaceLists(new DOMParser().parseFromString(await answer.text(), "text/html"));
  } catch {
    // With no answer, the stored lists are the best that there is.
  }
});
