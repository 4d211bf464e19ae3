/**
 * Describes whatever does not fit the screen or its own box. It runs in the page.
 * @param {number} width of the screen, since a phone's viewport grows around what overflows
 * @param {number} height
 * @param {string} firstScreen selects what must be in view without scrolling
 * @returns {string[]}
 */
export function misfits(width, height, firstScreen) {
  /** Glyphs may reach a little past a tight line. */
  const SLACK = 3;
  const found = [];
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (e) => e.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !e.closest(".visually-hidden"),
    );
  const label = (e) => (e.id ? `#${e.id}` : [e.localName, ...e.classList].join("."));
  const report = (e, words) => found.push(`${label(e)} ${words} (${JSON.stringify(e.textContent.trim().slice(0, 40))})`);
  const clipped = (e) => e.parentElement !== document.body && (getComputedStyle(e.parentElement).overflowX !== "visible" || clipped(e.parentElement));

  if (document.documentElement.scrollWidth > width) found.push("the page scrolls sideways");
  for (const e of shown("body *:not(svg *, .board *, option)")) {
    const { left, right } = e.getBoundingClientRect();
    if ((left < -1 || right > width + 1) && !clipped(e)) report(e, "sticks out of the screen");

    const { overflowX, overflowY, textOverflow } = getComputedStyle(e);
    if (!e.clientWidth || !e.textContent.trim() || e.matches(".board, select, textarea") || textOverflow === "ellipsis") continue;
    const spills = (overflow, content, room) => overflow !== "auto" && content > room + SLACK;
    if (spills(overflowX, e.scrollWidth, e.clientWidth) || spills(overflowY, e.scrollHeight, e.clientHeight)) report(e, "spills out of its box");
  }

  const needed = firstScreen ? shown(firstScreen) : [];
  if (firstScreen && !needed.length) found.push(`nothing matches ${firstScreen}`);
  for (const e of needed) {
    const { top, bottom } = e.getBoundingClientRect();
    if (top < -1 || bottom > height + 1) report(e, "is not on the first screen");
  }
  return found;
}
