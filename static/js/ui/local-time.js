// Writes dates in the reader's time zone and the page's language.

/** The browser's own variety of the page's language, which knows the order of day and month, and how many hours a clock has. */
export function pageLocale() {
  const { lang } = document.documentElement;
  return navigator.languages.find((tag) => tag.split("-")[0] === lang) ?? lang;
}

/**
 * A moment such as "Mon 28 Dec, 14:05". One that is more than a week away gives its year in place of its hour.
 * @param {number} ms since 1970
 */
export function formatMoment(ms) {
  const near = Math.abs(ms - Date.now()) < 8 * 86_400_000;
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = near ? { weekday: "short", hour: "numeric", minute: "2-digit" } : { year: "numeric" };
  return new Date(ms).toLocaleString(pageLocale(), { day: "numeric", month: "short", ...parts });
}
