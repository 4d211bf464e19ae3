/**
 * Describes whatever does not fit the screen or its own box. It runs in the page.
 * @param {number} width of the screen, since a phone's viewport grows around what overflows
 * @param {number} height
 * @param {string} firstScreen selects what must be in view without scrolling
 * @returns {string[]}
 */
export function misfits(width, height, firstScreen) {
  const found = [];
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (e) => e.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !e.closest(".visually-hidden"),
    );
  const label = (e) => (e.id ? `#${e.id}` : [e.localName, ...e.classList].join("."));
  const report = (e, words) => found.push(`${label(e)} ${words} (${JSON.stringify(e.textContent.trim().slice(0, 40))})`);
  const clipped = (e) => e.parentElement !== document.body && (getComputedStyle(e.parentElement).overflowX !== "visible" || clipped(e.parentElement));

  /** Finds a box that a text reaches out of. Scrolling, an ellipsis and a badge placed by hand are all meant. */
  function boxSpiltBy(text) {
    const range = new Range();
    range.selectNode(text);
    let words = range.getBoundingClientRect();
    // Glyphs reach a little past a tight line.
    const slack = parseFloat(getComputedStyle(text.parentElement).fontSize) / 4;
    for (let e = text.parentElement; words.width && e !== document.body; e = e.parentElement) {
      const { display, overflowY, position, textOverflow } = getComputedStyle(e);
      if (overflowY === "auto") return null;
      if (display === "inline" || display === "contents") continue;
      const box = e.getBoundingClientRect();
      if (textOverflow === "ellipsis") words = box;
      if (words.left < box.left - 1 || words.right > box.right + 1 || words.top < box.top - slack || words.bottom > box.bottom + slack) return e;
      if (position === "absolute" || position === "fixed") return null;
    }
    return null;
  }

  /** Whether a word of ordinary length runs over two lines. */
  function breaksAWord(text) {
    return [...text.data.matchAll(/\p{L}+/gu)].some(({ 0: word, index }) => {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return word.length < 20 && new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1;
    });
  }

  if (document.documentElement.scrollWidth > width) found.push("the page scrolls sideways");
  for (const e of shown("body *:not(svg *, option)")) {
    const { left, right } = e.getBoundingClientRect();
    if ((left < -1 || right > width + 1) && !clipped(e)) report(e, "sticks out of the screen");
    const texts = [...e.childNodes].filter((node) => node instanceof Text && node.data.trim());
    if (texts.some(breaksAWord)) report(e, "breaks a word");
    const spilt = texts.map(boxSpiltBy).find(Boolean);
    if (spilt) report(spilt, "spills out of its box");
  }

  for (const e of document.querySelectorAll("input:not([type=checkbox], [type=radio], [type=file], [type=hidden]), select, textarea")) {
    if (parseFloat(getComputedStyle(e).fontSize) < 16) report(e, "has text under 16 px, so an iPhone would zoom in on it");
  }

  const needed = firstScreen ? shown(firstScreen) : [];
  if (firstScreen && !needed.length) found.push(`nothing matches ${firstScreen}`);
  for (const e of needed) {
    const { top, bottom } = e.getBoundingClientRect();
    if (top < -1 || bottom > height + 1) report(e, "is not on the first screen");
  }
  return found;
}
