/** Follows a tournament from its own pages or a result card, and takes a player to their board. */

import { find, findAll, update } from "../lib/dom.js";
import { keepPageLive } from "../lib/live-page.js";
import { announce } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { timeLeftText } from "../lib/time.js";
import { lastBoard, noteBoard } from "./last-board.js";

/**
 * @typedef {object} Facts
 * @property {string} now the server's time
 * @property {string | null} next_round_at
 * @property {number | null} [entrant] the viewer's id in the tables
 * @property {boolean} [can_join]
 * @property {string | null} [game] the path of the viewer's unfinished game
 * @property {boolean} [is_live]
 */

const TICK_MS = 250;
const socketPath = find("[data-tournament]").dataset.tournament ?? "";
/** @type {Facts | undefined} */
let known;
let nextRoundAt = 0;
let said = news();

keepPageLive(socketPath, (/** @type {Facts} */ facts) => {
  nextRoundAt = Date.now() + Date.parse(facts.next_round_at ?? facts.now) - Date.parse(facts.now);
  tick();
  for (const form of findAll("#join")) form.hidden = !facts.can_join;
  for (const row of findAll(`[data-entrants~="${facts.entrant}"]`)) row.ariaCurrent = "true";
  if (news() !== said) announce(news());
  said = news();
  goToGame(facts);
  known = facts;
});
setInterval(tick, TICK_MS);

function news() {
  return findAll("[data-news]")
    .map((each) => each.textContent)
    .join(" ");
}

function tick() {
  const left = nextRoundAt - Date.now();
  const textContent = left > 0 ? timeLeftText(left + 999) : "";
  for (const timer of findAll("[data-countdown]")) update(timer, { textContent });
}

/**
 * A game of days can wait, unless it is paired before the player's eyes.
 * @param {Facts} facts
 */
function goToGame({ game, is_live }) {
  if (!game || game === known?.game || game === location.pathname) return;
  if (game === lastBoard()) return;
  const isRemembered = noteBoard(game);
  if (!known && !(is_live && isRemembered)) return;
  playSound("notify");
  location.assign(game);
}
