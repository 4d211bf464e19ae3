/** Freezes a value and all within it, so that changing it in place throws. */
export function frozen(value) {
  for (const inner of Object.values(value)) if (inner && typeof inner === "object") frozen(inner);
  return Object.freeze(value);
}
