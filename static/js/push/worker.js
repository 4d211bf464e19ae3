// The service worker. It shows each push message, and opens its game at a click.
// It handles no fetch and keeps no cache, so pages load as they would without it.

/** The types of a worker are not among those of a page. @type {any} */
const worker = self;

/** @param {string} path */
const address = (path) => new URL(path, worker.registration.scope).href;

/** @param {{title: string, body: string, path: string, tag: string, lang: string}} notice */
function show({ title, body, path, tag, lang }) {
  return worker.registration.showNotification(title, { body, tag, lang, renotify: true, icon: address("icon-192.png"), data: address(path) });
}

/**
 * Brings up a tab that shows the page already, or opens one.
 * @param {string} page
 */
async function reveal(page) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => url.split(/[?#]/)[0] === page);
  await (tab ? tab.focus() : worker.clients.openWindow(page));
}

/**
 * Follows a push service that has replaced the subscription.
 * @param {{oldSubscription?: PushSubscription, newSubscription?: PushSubscription}} change
 */
async function resubscribe({ oldSubscription, newSubscription }) {
  const subscription = newSubscription ?? (oldSubscription && (await worker.registration.pushManager.subscribe(oldSubscription.options)));
  if (subscription) await fetch(address("api/push/subscribe"), { method: "POST", body: JSON.stringify(subscription) });
}

worker.oninstall = () => worker.skipWaiting();
worker.onpush = (/** @type {any} */ event) => event.waitUntil(show(event.data.json()));
worker.addEventListener("pushsubscriptionchange", (/** @type {any} */ event) => event.waitUntil(resubscribe(event)));
worker.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(reveal(event.notification.data));
};
