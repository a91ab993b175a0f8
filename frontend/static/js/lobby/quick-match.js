/** The quick-match page: it searches for as long as it is open. */

import { find, update } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { LiveSocket } from "../lib/socket.js";
import { clockText } from "../lib/time.js";

const SEEK_MS = 1000;
const began = Date.now();
let seekTimer = 0;

/** @param {string} text */
function say(text) {
  update(find("#search-status"), { textContent: text });
}

/** @param {string} reason why there will be no search */
function stop(reason) {
  say(reason);
  find("#search-time").hidden = true;
}

/** @type {import("../lib/http.js").RetryDelay} */
function retryDelay({ ok, status, headers, data }) {
  if (ok || status === 403) return undefined;
  const isLimited = status === 429 && data;
  say(isLimited ? data.error : gettext("No connection. Trying again…"));
  return isLimited ? 1000 * Number(headers.get("Retry-After")) : 2 * SEEK_MS;
}

async function search() {
  const { ok, data } = await request(location.pathname, { body: {}, retryDelay });
  if (!ok) return stop(data?.error ?? gettext("Quick match needs cookies. Allow them and reload."));
  // That may have made a guest, and site-socket.js is waiting to hear so.
  new BroadcastChannel("wallpass:player").postMessage(null);
  const socket = new LiveSocket(
    "/ws/quick-match/",
    (message) => {
      if (message.type === "pong") return;
      clearTimeout(seekTimer);
      if (message.code === "suspended") return stop(message.message);
      if (message.type === "matched") {
        say(gettext("Opponent found"));
        // Replacing this page keeps the Back button from starting another search.
        return location.replace(message.url);
      }
      say(gettext("Looking for an opponent"));
      // Set from a message and not from a timer, it is not slowed to a minute in a hidden tab.
      seekTimer = setTimeout(() => socket.send({ type: "seek" }), SEEK_MS);
    },
    (isUp) => isUp || say(gettext("Connecting…")),
  );
}

setInterval(() => {
  find("#search-time").textContent = clockText(Math.round((Date.now() - began) / 1000));
}, 1000);
search();
