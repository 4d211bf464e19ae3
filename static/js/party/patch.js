// Applies the patches of a party's "changes" messages. docs/party-protocol.md has their format.

/** How many of a column's values have a letter. */
const LETTERS = 26;
/** The number in base 36 that stands for 0. */
const ZERO = 648;

/**
 * What a patch makes of a value, which it leaves as it is.
 * @param {any} value
 * @param {any} patch
 * @returns {any} undefined if the patch removes it
 */
export function patched(value, patch) {
  if (patch === undefined) return value;
  if (typeof patch === "number") return (value ?? 0) + patch;
  if (typeof patch !== "object") return patch;
  if (Array.isArray(patch)) return patch[0];
  if (Array.isArray(value)) return patchedList(value, patch);
  const after = { ...value };
  for (const key in patch) {
    after[key] = patched(value?.[key], patch[key]);
    if (after[key] === undefined) delete after[key];
  }
  return after;
}

/**
 * @param {any[]} list
 * @param {{from?: unknown, edit?: unknown}} patch
 */
function patchedList(list, { from, edit = {} }) {
  const edits = unpack(edit);
  let next = 0;
  /** @type {any} */
  let item;
  return (from ? unpack(from) : list.map(() => 0)).map((jump = 0, i) => {
    if (jump !== true) {
      item = list[next + jump];
      next += jump + 1;
    }
    item = patched(item, edits[i]);
    return item;
  });
}

/**
 * The values of a column, or the objects that a column for each key adds up to.
 * @param {any} packed
 * @returns {any[]}
 */
function unpack(packed) {
  /** @type {any[]} */
  const values = [];
  if (typeof packed === "string") return Array.from(packed.match(/../g) ?? [], (digits) => (digits === "--" ? undefined : parseInt(digits, 36) - ZERO));
  if (Array.isArray(packed)) {
    let rest = LETTERS;
    for (const [, sign, count] of packed[0].matchAll(/(\D)(\d*)/g)) {
      for (let n = Number(count || 1); n > 0; n--) values.push(sign === "-" ? undefined : packed[sign === "*" ? ++rest : parseInt(sign, 36) - 9]);
    }
    return values;
  }
  for (const key in packed) {
    unpack(packed[key]).forEach((field, i) => {
      if (field !== undefined) (values[i] ??= {})[key] = field;
    });
  }
  return values;
}
