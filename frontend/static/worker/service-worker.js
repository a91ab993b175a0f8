/**
 * Shows pushed notices, and the offline page where a page cannot be fetched. It keeps that page and
 * its files and nothing else, so no game and no signed-in page can ever come from its cache.
 * frontend/installing.py serves this file with `PRECACHE` put in front.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = `offline-${PRECACHE.version}`;

worker.addEventListener("install", (event) => event.waitUntil(precache()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, search } = new URL(request.url);
  if (request.mode !== "navigate") {
    if (PRECACHE.files.includes(pathname + search)) event.respondWith(fromCache(request));
  } else if (request.method === "GET") {
    event.respondWith(fromNetwork(event).catch(() => fromCache(PRECACHE.page)));
  } else if (!navigator.onLine) {
    // Back to the form's page: at the form's own address, a reload would send it again unasked.
    event.respondWith(fetch(request).catch(() => Response.redirect(request.referrer || "/", 303)));
  }
});

worker.addEventListener("push", (event) => event.waitUntil(showNotice(event.data?.json())));

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.url));
});

/**
 * Every push must show something, or the browser ends the subscription. So a repeat, or one that
 * has been overtaken, shows the latest notice again, without a sound.
 * @param {{title: string, body: string, url: string, tag: string, language: string, at: string}} pushed
 */
async function showNotice(pushed) {
  const shown = await worker.registration.getNotifications({ tag: pushed.tag });
  const known = shown.find(({ data }) => Date.parse(data.at) >= Date.parse(pushed.at));
  // Safari does not replace one by its tag.
  for (const each of shown) each.close();
  const notice = known?.data ?? pushed;
  const { title, body, tag, language } = notice;
  const options = { body, tag, lang: language, icon: PRECACHE.icon, data: notice };
  await worker.registration.showNotification(title, { ...options, ...(known && { silent: true }) });
}

/** @param {string} path shown in a tab that has it already, if there is one */
async function openPage(path) {
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const tab = tabs.find(({ url }) => new URL(url).pathname === path);
  await (tab ? tab.focus() : worker.clients.openWindow(path));
}

async function precache() {
  const options = /** @type {const} */ ({ cache: "reload", credentials: "omit" });
  const cache = await caches.open(CACHE);
  await cache.addAll([PRECACHE.page, ...PRECACHE.files].map((url) => new Request(url, options)));
  await worker.skipWaiting();
}

async function activate() {
  // A page is then fetched while the worker wakes, not after.
  await worker.registration.navigationPreload?.enable();
  const outdated = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {FetchEvent} event
 * @returns {Promise<Response>}
 */
async function fromNetwork({ preloadResponse, request }) {
  return (await preloadResponse) ?? fetch(request);
}

/** @param {Request | string} request */
async function fromCache(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}
