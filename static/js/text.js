// The page's texts. The server sends each area of the catalogue as a module that calls addTexts.

/** @typedef {Record<string, string | number | undefined>} Params */

/** @type {Record<string, string>} */
const texts = {};

let language = "en";

/**
 * @param {Record<string, string>} templates
 * @param {string} [lang] their language, whose plural rules apply
 */
export function addTexts(templates, lang = language) {
  Object.assign(texts, templates);
  language = lang;
}

/**
 * Loads an area that the page did not ask for at first.
 * @param {string} area
 * @returns {Promise<unknown>}
 */
export function loadTexts(area) {
  return import(`../text/${document.documentElement.lang}/${area}.js`);
}

/**
 * The text for a key.
 * @param {string} key
 * @param {Params} [params]
 */
export function t(key, params = {}) {
  return expand(texts[key] ?? key, params, (value) => value).join("");
}

/**
 * The text for a key as nodes, with each parameter isolated so that a
 * right-to-left name cannot scramble it: `node.replaceChildren(...say(key, params))`.
 * @param {string} key
 * @param {Params} [params]
 * @returns {(string | HTMLElement)[]}
 */
export function say(key, params = {}) {
  return expand(texts[key] ?? key, params, (textContent) => Object.assign(document.createElement("bdi"), { textContent, translate: false }));
}

/**
 * Fills a template, as views/text/template.go does.
 * @template T
 * @param {string} template
 * @param {Params} params
 * @param {(value: string) => T} wrap
 * @returns {(string | T)[]}
 */
function expand(template, params, wrap) {
  /** @type {(string | T)[]} */
  const parts = [];
  let fields = [""];
  let depth = 0;
  for (const char of template) {
    if (char === "{" && depth++ === 0) {
      parts.push(fields[0]);
      fields = [""];
    } else if (char === "}" && depth > 0 && --depth === 0) {
      const [name, ...options] = fields;
      const value = String(params[name] ?? "");
      parts.push(...(options.length ? expand(choose(options, value), params, wrap) : [wrap(value)]));
      fields = [""];
    } else if (char === "|" && depth === 1) {
      fields.push("");
    } else {
      fields[fields.length - 1] += char;
    }
  }
  return [...parts, fields[0]];
}

/**
 * @param {string[]} options
 * @param {string} value
 */
function choose(options, value) {
  for (const option of options) {
    const label = /^([^ {=]*)=/.exec(option);
    if (!label) return option;
    if (label[1] === value || inCategory(value, label[1])) return option.slice(label[0].length);
  }
  return "";
}

/**
 * Whether a value is a count in a CLDR plural category, as in views/text/plural.go.
 * @param {string} value
 * @param {string} category
 */
function inCategory(value, category) {
  const count = /^(zero|one|two|few)$/.test(category) && /^\d{1,7}(?:\.(\d{1,3}))?$/.exec(value.replace(/^½/, "0½").replace("½", ".5"));
  return !!count && new Intl.PluralRules(language, { minimumFractionDigits: count[1]?.length }).select(+count[0]) === category;
}
