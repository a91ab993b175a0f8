/** What every signed-in page has: the site socket, and whatever it keeps up to date. */

import { find, findAll } from "../lib/dom.js";
import { reloadUnlessLeaving } from "../lib/forms.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { announce, toast } from "../lib/notices.js";
import { LiveSocket } from "../lib/socket.js";
import { ChallengeBanner } from "./challenge-banner.js";
import { friendListRefresher } from "./friend-lists.js";
import { rememberTerms } from "./terms.js";
import { setTitleNote } from "./title.js";

const form = /** @type {HTMLFormElement} */ (find("#challenge-banner"));
const socket = new LiveSocket("/ws/site/", receive, (isUp) => {
  if (!isUp) isWatching = false;
});
const banner = new ChallengeBanner(form, (challenge) =>
  socket.send({ type: "dismiss", challenge }),
);
const refreshLists = friendListRefresher();
let isWatching = false;
/** @type {Set<string>} the rooms in which it is the player's turn */
let turns = new Set();
/** @type {number | null} */
let requests = null;
rememberTerms();

/** @param {any} message */
function receive(message) {
  if (message.type === "state") {
    if (message.username !== form.dataset.username) return reloadUnlessLeaving();
    if (refreshLists && !isWatching) isWatching = socket.send({ type: "watch_friends" });
    // The friends page may add it out of sight. Elsewhere a toast could cover a board.
    const tell = refreshLists ? toast : announce;
    if (requests !== null && message.requests > requests) tell(gettext("New friend request"));
    requests = message.requests;
    turns = new Set(message.turns);
    banner.show(message.challenges);
    refreshLists?.(0);
  } else if (message.type === "turn") {
    if (message.yours) turns.add(message.room);
    else {
      turns.delete(message.room);
      banner.gameBegun(message.room);
    }
  } else if (message.type === "presence") {
    // A friend who follows a link is gone for a moment; that should not show.
    refreshLists?.(700);
  }
  draw();
}

function draw() {
  // A room's page tells of its own game.
  const elsewhere = [...turns].filter((code) => !location.pathname.includes(code)).length;
  showCount("turns", elsewhere);
  showCount("requests", requests ?? 0);
  setTitleNote(banner.headline || (elsewhere ? turnNote(elsewhere) : ""));
}

/** @param {number} count */
function turnNote(count) {
  if (document.querySelector("#room-start")) return gettext("Your turn in another game");
  return ngettext("Your turn", "Your turn in %(count)s games", count);
}

/**
 * @param {string} name
 * @param {number} count
 */
function showCount(name, count) {
  for (const badge of findAll(`[data-count="${name}"]`)) {
    badge.textContent = count ? String(count) : "";
    badge.hidden = count === 0;
  }
}

// Browsers obey a Clear-Site-Data header only over HTTPS.
document.addEventListener("submit", ({ target }) => {
  if (!(target instanceof HTMLElement && "signsOut" in target.dataset)) return;
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // Storage is switched off, so it holds nothing.
  }
});
