// Keeps a list of nodes in step with a list of data.

/** @type {WeakMap<Element, {key: unknown, signature: string}>} */
const drawn = new WeakMap();

/**
 * Makes a parent's children stand for items. A child is made again only when
 * its item has changed, so a tap or the focus is not lost to a change in another item.
 * @template {{key?: unknown}} Item
 * @param {Element} parent
 * @param {Item[]} items plain data, holding all that `make` shows
 * @param {(item: Item) => Element} make
 */
export function renderKeyed(parent, items, make) {
  const before = new Map([...parent.children].map((child) => [drawn.get(child)?.key, child]));
  const children = items.map((item) => {
    const signature = JSON.stringify(item);
    const old = before.get(item.key);
    if (old && drawn.get(old)?.signature === signature) return old;
    const child = make(item);
    drawn.set(child, { key: item.key, signature });
    return child;
  });
  const focused = [...parent.children].find((child) => child.contains(document.activeElement));
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => parent.children[i] === child || parent.insertBefore(child, parent.children[i] ?? null));
  if (focused && !focused.isConnected) {
    const heir = children.find((child) => drawn.get(child)?.key === drawn.get(focused)?.key);
    const control = heir?.matches("a, button") ? heir : heir?.querySelector("a, button");
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  }
}
