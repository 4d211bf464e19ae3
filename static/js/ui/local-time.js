// Writes dates in the reader's time zone and the page's language.

/**
 * A moment such as "Mon 28 Dec, 14:05". One that is more than a week away gives its year in place of its hour.
 * @param {number} ms since 1970
 */
export function formatMoment(ms) {
  const near = Math.abs(ms - Date.now()) < 8 * 86_400_000;
  const { lang } = document.documentElement;
  // The browser's own variety of the language knows the order of day and month.
  const locale = navigator.languages.find((tag) => tag.split("-")[0] === lang) ?? lang;
  /** @type {Intl.DateTimeFormatOptions} */
  const parts = near ? { weekday: "short", hour: "numeric", minute: "2-digit" } : { year: "numeric" };
  return new Date(ms).toLocaleString(locale, { day: "numeric", month: "short", ...parts });
}
