/** Which way up the board is. For Orange that is a preference; other flips stay in this browser. */

import { find, findAll } from "../lib/dom.js";
import { readStored, writeStored } from "../lib/storage.js";

// Playing on for this long puts the offer away in this browser. That is not saved as an answer,
// since the player may have given one in another tab.
const OFFERED_FOR_PLIES = 6;
const OFFER_LAPSED = "wallpass:side-offer-lapsed";

export class Orientation {
  /** @type {HTMLInputElement} */
  #preference = find("[name=my_side_at_bottom]");
  /** @type {Map<string, boolean>} for browsers that store nothing */
  #flips = new Map();
  /** @type {number | undefined} */
  #offeredAtPly;
  #isAnswered;
  #hasLapsed = Boolean(readStored("localStorage", OFFER_LAPSED));
  #session;

  /**
   * @param {import("./session.js").RoomSession} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    const answers = findAll("[data-turns-board]");
    this.#isAnswered = answers.length === 0;
    for (const button of answers) {
      button.addEventListener("click", () => this.#prefer(button.dataset.turnsBoard === "yes"));
    }
    // On the window, so that site.js has brought the preference's other checkboxes into line.
    addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement) || target.name !== this.#preference.name) return;
      this.#isAnswered = true;
      onChange();
    });
    find("#flip-board").addEventListener("click", () => {
      if (this.#isOrange) return this.#prefer(!this.isFlipped);
      const flipped = !this.isFlipped;
      this.#flips.set(this.#key, flipped);
      writeStored("localStorage", this.#key, flipped);
      onChange();
    });
  }

  get isFlipped() {
    if (this.#isOrange) return this.#preference.checked;
    return this.#flips.get(this.#key) ?? Boolean(readStored("localStorage", this.#key));
  }

  get isOffered() {
    const isPlaying = this.#isOrange && !this.#session.snapshot.game?.ending;
    return isPlaying && !this.#isAnswered && !this.#hasLapsed;
  }

  /** Call it after each change of the game. */
  followGame() {
    if (!this.isOffered) return;
    // Before it was a preference, Orange's flip was stored like the others.
    if (readStored("localStorage", this.#key)) return this.#prefer(true);
    const ply = this.#session.moves.length;
    this.#offeredAtPly ??= ply;
    this.#hasLapsed = ply - this.#offeredAtPly >= OFFERED_FOR_PLIES;
    if (this.#hasLapsed) writeStored("localStorage", OFFER_LAPSED, true);
  }

  get #isOrange() {
    return this.#session.plays("orange") && !this.#session.plays("blue");
  }

  get #key() {
    return `wallpass:flip:${this.#session.plays("blue")}:${this.#session.plays("orange")}`;
  }

  /** @param {boolean} isAtBottom */
  #prefer(isAtBottom) {
    this.#preference.checked = isAtBottom;
    this.#preference.dispatchEvent(new Event("change", { bubbles: true }));
  }
}
