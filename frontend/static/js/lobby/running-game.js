/** The bar in the header that leads back to a game which is going on in another room. */

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { timeLeftText } from "../lib/time.js";

/**
 * @typedef {object} RunningGame
 * @property {string} room
 * @property {string} url
 * @property {string} name the opponent's
 * @property {boolean} yours whether it is this player's move
 * @property {boolean} live whether seconds count
 * @property {boolean} first_move
 * @property {number | null} left_ms for the side to move
 * @property {"draw" | "rematch" | null} offer the opponent's
 * @property {number} readAt when `left_ms` was read, by `Date.now()`
 */

const TICK_MS = 250;
const LOW_TIME_MS = 20_000;
const HOUR_MS = 3_600_000;
// A push can be lost, and a live game cannot wait for the server's own check.
const QUIET_MS = 15_000;

export class RunningGameBar {
  /** @type {RunningGame | undefined} */
  #game;
  #timer = 0;
  #askedAt = 0;
  #said = "";
  #bar;
  #askAgain;

  /**
   * @param {HTMLElement} bar
   * @param {() => void} askAgain asks the server for its state
   */
  constructor(bar, askAgain) {
    this.#bar = bar;
    this.#askAgain = askAgain;
  }

  /**
   * @param {RunningGame[]} games
   * @param {boolean} mayRing a waiting game does not ring again on every page that is opened
   */
  show(games, mayRing) {
    const game = games.filter((each) => !hasCard(each)).sort(byUrgency)[0];
    this.#game = game;
    this.#bar.hidden = !game;
    this.#speak(mayRing);
    clearInterval(this.#timer);
    if (!game) return;
    find("strong", this.#bar).textContent = game.name;
    find("small", this.#bar).textContent = status(game);
    find("a", this.#bar).setAttribute("href", game.url);
    this.#bar.classList.toggle("running-game--waits", waits(game));
    this.#bar.classList.toggle("running-game--live", game.live);
    this.#tick();
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  #tick() {
    if (!this.#game) return;
    const { live, yours, readAt } = this.#game;
    if (live && !document.hidden && Date.now() - Math.max(readAt, this.#askedAt) > QUIET_MS) {
      this.#askedAt = Date.now();
      this.#askAgain();
    }
    const left = deadline(this.#game) - Date.now();
    const clock = find("b", this.#bar);
    // A deadline that is days away would only take the room of the name.
    const text = left < HOUR_MS || live ? timeLeftText(left) : "";
    if (clock.textContent === text) return;
    clock.textContent = text;
    const isLow = yours && left < LOW_TIME_MS;
    if (isLow && !clock.classList.contains("is-low")) {
      announce(gettext("Your clock: %(time)s.", { time: text }));
      playSound("notify");
    }
    clock.classList.toggle("is-low", isLow);
  }

  /** @param {boolean} mayRing */
  #speak(mayRing) {
    const game = this.#game;
    const news = game && waits(game) ? `${game.name}: ${status(game)}` : "";
    if (news && news !== this.#said) {
      announce(news);
      if (mayRing) playSound("notify");
    }
    this.#said = news;
  }
}

/** @param {RunningGame} game */
const waits = ({ yours, offer }) => yours || offer !== null;

/** @param {RunningGame} game */
const deadline = ({ readAt, left_ms }) => readAt + (left_ms ?? Number.MAX_SAFE_INTEGER);

/**
 * @param {RunningGame} a
 * @param {RunningGame} b
 */
const byUrgency = (a, b) =>
  Number(b.live) - Number(a.live) ||
  Number(b.yours) - Number(a.yours) ||
  Number(waits(b)) - Number(waits(a)) ||
  deadline(a) - deadline(b);

/**
 * Whether the main screen shows the game already, as it now stands. A card's clock does not tick.
 * @param {RunningGame} game
 */
function hasCard({ url, yours, offer, live }) {
  const card = document.querySelector(`.home .game-card[href="${url}"]`);
  return !offer && !live && card?.classList.contains("game-card--my-turn") === yours;
}

/**
 * A phone has room for about 18 letters.
 * @param {RunningGame} game
 */
function status({ offer, yours, first_move }) {
  if (offer === "rematch") return gettext("Offers a rematch");
  if (offer === "draw") return gettext("Offers a draw");
  if (!yours) return gettext("Their turn");
  return first_move ? gettext("Your first move") : gettext("Your turn");
}
