/** The quick-match page: it searches for as long as it is open. */

import { find } from "../lib/dom.js";
import { post } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { LiveSocket } from "../lib/socket.js";

const SEEK_MS = 1000;
const began = Date.now();
let seekTimer = 0;

/** @param {string} text */
function say(text) {
  const status = find("#search-status");
  if (status.textContent !== text) status.textContent = text;
}

async function search() {
  const response = await post(location.pathname, {}).catch(() => null);
  if (response?.status === 403)
    return say(gettext("Quick match needs cookies. Allow them and reload."));
  if (response?.status === 429) {
    say((await response.json()).error);
    return void setTimeout(search, 1000 * Number(response.headers.get("Retry-After")));
  }
  if (!response?.ok) return void setTimeout(search, 2 * SEEK_MS);
  const socket = new LiveSocket(
    "/ws/quick-match/",
    (message) => {
      if (message.type === "pong") return;
      clearTimeout(seekTimer);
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
  const seconds = Math.round((Date.now() - began) / 1000);
  const padded = String(seconds % 60).padStart(2, "0");
  find("#search-time").textContent = `${Math.floor(seconds / 60)}:${padded}`;
}, 1000);
search();
