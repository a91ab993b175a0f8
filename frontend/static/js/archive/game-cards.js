/** Keeps a list of unfinished games true while its page stays open. */

import { findAll, update } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { timeLeftText } from "../lib/time.js";

const STALE_AFTER_MS = 60_000;
// The date goes on while a phone sleeps, and performance.now() may not.
const drawnAt = Date.now() - performance.now();
let hiddenAt = Date.now();

function showTimesLeft() {
  for (const label of findAll(".game-card__time")) {
    const ms = Number(label.dataset.msLeft) - (Date.now() - drawnAt);
    const text = gettext("%(time)s left", { time: timeLeftText(ms) });
    update(label, { textContent: text });
  }
}

setInterval(showTimesLeft, 1000);

// Friends may have moved while the tab was in the background, perhaps for days.
document.addEventListener("visibilitychange", () => {
  const isStale = Date.now() - hiddenAt > STALE_AFTER_MS;
  if (document.hidden) hiddenAt = Date.now();
  else if (isStale && navigator.onLine && !document.querySelector("dialog[open]"))
    location.reload();
});
