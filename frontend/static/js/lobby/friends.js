/** What an account's pages have beyond main.js: challenges, friend requests and friends' presence. */

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce, toast } from "../lib/notices.js";
import { ChallengeBanner } from "./challenge-banner.js";
import { friendListRefresher } from "./friend-lists.js";
import { showCount, socket } from "./main.js";
import { rememberTerms } from "./terms.js";
import { setTitleNote } from "./title.js";

const form = /** @type {HTMLFormElement} */ (find("#challenge-banner"));
const banner = new ChallengeBanner(form, (challenge) =>
  socket.send({ type: "dismiss", challenge }),
);
const refreshLists = friendListRefresher();
let isWatching = false;
/** @type {number | null} */
let requests = null;
rememberTerms();

socket.listen((message) => {
  if (message.type === "state") {
    if (refreshLists && !isWatching) isWatching = socket.send({ type: "watch_friends" });
    // The friends page may add it out of sight. Elsewhere a toast could cover a board.
    const tell = refreshLists ? toast : announce;
    if (requests !== null && message.requests > requests) tell(gettext("New friend request"));
    requests = message.requests;
    showCount("requests", message.requests);
    banner.show(message.challenges);
    refreshLists?.(0);
  } else if (message.type === "turn" && !message.yours) {
    banner.gameBegun(message.room);
  } else if (message.type === "presence") {
    // A friend who follows a link is gone for a moment; that should not show.
    refreshLists?.(700);
  } else if (message.type === "down") {
    isWatching = false;
  }
  setTitleNote("challenge", banner.headline);
});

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
