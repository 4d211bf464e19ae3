// The part of node:assert/strict that the scripts' unit tests use.

const isObject = (value) => typeof value === "object" && value !== null;

const show = (value) => JSON.stringify(value, (_, v) => (v instanceof Map || v instanceof Set ? [...v] : v === undefined ? "(undefined)" : v));

function same(a, b) {
  if (!isObject(a) || !isObject(b)) return Object.is(a, b);
  if (Object.getPrototypeOf(a) !== Object.getPrototypeOf(b)) return false;
  if (a instanceof Map || a instanceof Set) {
    return a.size === b.size && [...a].every((x) => [...b].some((y) => same(x, y)));
  }
  if ((a instanceof Date || a instanceof RegExp || a instanceof Error) && (String(a) !== String(b) || !Object.is(+a, +b))) return false;
  if (Array.isArray(a) && a.length !== b.length) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && same(a[key], b[key]));
}

const comparison = (holds, wanted) => (got, want, message = "") => {
  if (!holds(got, want)) throw new Error(`${message}\ngot ${show(got)}\n${wanted} ${want instanceof RegExp ? want : show(want)}`);
};

export default {
  ok: (value, message) => comparison(Boolean, "want")(value, true, message),
  equal: comparison(Object.is, "want"),
  notEqual: comparison((a, b) => !Object.is(a, b), "want anything but"),
  deepEqual: comparison(same, "want"),
  notDeepEqual: comparison((a, b) => !same(a, b), "want anything but"),
  match: comparison((text, pattern) => pattern.test(text), "want a match of"),
};
