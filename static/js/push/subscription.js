// This browser's Web Push subscription, kept in step with the server's record of it.

import { api } from "../api.js";
import { url } from "../link.js";

/** Whether the browser has Web Push here. An iPhone has it only in a page on the home screen. */
export const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

async function registration() {
  const found = await navigator.serviceWorker.getRegistration(url());
  // Another site on this host may have a worker whose scope holds ours.
  return found?.scope === location.origin + url() ? found : undefined;
}

const current = async () => (await registration())?.pushManager.getSubscription();

/** @param {string} key in base64url */
const bytesOf = (key) => Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));

/**
 * Subscribes with the server's key, or renews the subscription, and tells the server.
 * @param {string} key
 */
export async function subscribe(key) {
  const { pushManager, installing, waiting } = await navigator.serviceWorker.register(url("service-worker.js"), { scope: url() });
  const worker = installing ?? waiting;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  const applicationServerKey = bytesOf(key);
  const old = await pushManager.getSubscription();
  const oldKey = old?.options.applicationServerKey;
  const stale = oldKey && String(new Uint8Array(oldKey)) !== String(applicationServerKey);
  if (stale) await old.unsubscribe();
  const subscription = old && !stale ? old : await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  try {
    await api(["push", "subscribe"], subscription);
  } catch (error) {
    if (subscription !== old) await subscription.unsubscribe();
    throw error;
  }
}

export async function unsubscribe() {
  const subscription = await current();
  if (!subscription) return;
  await subscription.unsubscribe();
  // If the server is out of reach, the push service will tell it that the subscription is gone.
  await api(["push", "unsubscribe"], { endpoint: subscription.endpoint }).catch(() => undefined);
}

export const isSubscribed = async () => canPush && Notification.permission === "granted" && Boolean(await current());

/**
 * Takes a game's notification off the screen.
 * @param {string} tag its room or party
 */
export async function dismiss(tag) {
  if (!canPush) return;
  for (const shown of (await (await registration())?.getNotifications?.({ tag })) ?? []) shown.close();
}
