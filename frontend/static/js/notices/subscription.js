/** This browser's subscription to Web Push. docs/running/notices.md gives the reasons. */

import { request } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { readStored, writeStored } from "../lib/storage.js";

/** @typedef {"on" | "off" | "blocked" | "not-installed" | "insecure" | "unsupported"} State */

const SUBSCRIBE_MS = 15_000;

/** @returns {{consent: string, key: string} | null} what the site answered when it was turned on */
const stored = () => readStored("localStorage", "push");

/** @returns {State} */
export function state() {
  if (!isSecureContext) return "insecure";
  // An iPad's browser calls itself a Mac's.
  const isApple = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
  if (isApple && !matchMedia("(display-mode: standalone)").matches) return "not-installed";
  if (!("PushManager" in window && "Notification" in window && navigator.serviceWorker)) {
    return "unsupported";
  }
  if (Notification.permission === "denied") return "blocked";
  return stored() && Notification.permission === "granted" ? "on" : "off";
}

/**
 * Call it from a press, with nothing awaited before: Safari asks for permission only then.
 * @param {string} key the site's
 * @returns {Promise<string>} a sentence if it failed, unless the player said no
 */
export async function turnOn(key) {
  if ((await Notification.requestPermission()) !== "granted") return "";
  const reply = await register(key, "").catch(() => null);
  if (reply?.ok) return "";
  const failure = gettext("Notifications could not be turned on. Try again.");
  return reply?.data?.message ?? reply?.data?.error ?? failure;
}

/** The push service tells the site of it too, at the next push. */
export async function turnOff() {
  writeStored("localStorage", "push", null);
  await request("/push/unsubscribe/", { body: new URLSearchParams() });
  const worker = await navigator.serviceWorker.getRegistration();
  await (await worker?.pushManager.getSubscription())?.unsubscribe();
}

/** For every page of a browser in which it is on. */
export async function keepUp() {
  const known = stored();
  if (!known) return;
  if (state() !== "on") return turnOff();
  closeThisPagesNotifications();
  document.addEventListener("visibilitychange", closeThisPagesNotifications);
  const { ok, status, data } = await register(known.key, known.consent);
  if (ok && data.key !== known.key) await register(data.key, data.consent);
  if (status !== 409) return;
  // Whoever turned it on has signed out.
  await turnOff();
  document.dispatchEvent(new Event("wallpass:push"));
}

/**
 * @param {string} key
 * @param {string} consent empty for the press that gives it
 */
async function register(key, consent) {
  /** @type {Promise<never>} A browser that cannot reach its push service may never answer. */
  const tooLate = new Promise((_resolve, reject) => setTimeout(reject, SUBSCRIBE_MS));
  const { endpoint = "", keys } = (await Promise.race([subscribe(key), tooLate])).toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, consent });
  const reply = await request("/push/subscribe/", { body });
  if (reply.ok) writeStored("localStorage", "push", { consent: reply.data.consent, key });
  return reply;
}

/** @param {string} key */
async function subscribe(key) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const current = await pushManager.getSubscription();
  if (current && stored()?.key === key) return current;
  await current?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

async function closeThisPagesNotifications() {
  if (document.hidden) return;
  const shown = await (await navigator.serviceWorker.ready).getNotifications();
  for (const each of shown) if (each.data?.url === location.pathname) each.close();
}
