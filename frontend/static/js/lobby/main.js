/** What every page has: the site socket, and whatever it keeps up to date. */

import { find, findAll } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { SiteSocket } from "./site-socket.js";
import { setTitleNote } from "./title.js";

/** @import { RunningGame, RunningGameBar } from "./running-game.js" */

export const socket = new SiteSocket();
/** @type {Set<string>} the rooms in which it is the player's turn */
let turns = new Set();
/** @type {RunningGame[]} those in other rooms; a room's page tells of its own */
let games = [];
/** @type {Promise<RunningGameBar> | undefined} few pages ever need it */
let bar;
let isFirstState = true;

socket.listen((message) => {
  if (message.type === "state") {
    turns = new Set(message.turns);
    showCount("notices", message.notices);
    showGames(message.games.map(stamped));
    isFirstState = false;
    document.dispatchEvent(new CustomEvent("wallpass:state", { detail: message }));
  } else if (message.type === "turn") {
    if (message.yours) turns.add(message.room);
    else turns.delete(message.room);
    if (!isThisRoom(message.room)) takeTurn(message);
  } else if (message.type === "turned_away") showGames([]);
  else return;
  const count = waitingElsewhere();
  showCount("turns", count);
  setTitleNote("turns", count ? turnNote(count) : "");
});

/** @param {RunningGame} game */
const stamped = (game) => ({ ...game, readAt: Date.now() });

/** @param {string} code */
const isThisRoom = (code) => location.pathname.includes(code);

/** How many games in other rooms are waiting for the player's move. */
export const waitingElsewhere = () => [...turns].filter((code) => !isThisRoom(code)).length;

/** @param {{room: string, game: Partial<RunningGame> | null}} turn */
function takeTurn({ room, game }) {
  const known = games.find((each) => each.room === room);
  const others = games.filter((each) => each !== known);
  if (!game) showGames(others);
  else if (known) showGames([...others, stamped({ ...known, ...game })]);
  else socket.send({ type: "sync" });
}

/** @param {RunningGame[]} all */
function showGames(all) {
  games = all.filter(({ room }) => !isThisRoom(room));
  const mayRing = !isFirstState;
  if (games.length) bar ??= loadBar();
  bar?.then((loaded) => loaded.show(games, mayRing));
}

async function loadBar() {
  const { RunningGameBar } = await import("./running-game.js");
  return new RunningGameBar(find("#running-game"), () => socket.send({ type: "sync" }));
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
export function showCount(name, count) {
  for (const badge of findAll(`[data-count="${name}"]`)) {
    badge.textContent = count ? String(count) : "";
    badge.hidden = count === 0;
  }
}
