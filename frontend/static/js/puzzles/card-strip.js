/** The cards on the play screen. Where they form a strip, the one in the middle is chosen. */

import { find, findAll, prefersReducedMotion } from "../lib/dom.js";
import { drawCards } from "./cards.js";

const SETTLE_MS = 90;

export class CardStrip {
  /** @type {Map<string, HTMLElement>} */
  cards = new Map();
  #shown = "";
  #swiping = false;
  #settling = 0;

  /**
   * @param {HTMLElement} element
   * @param {import("./types.js").Teams} teams
   * @param {(name: string) => void} choose
   */
  constructor(element, teams, choose) {
    this.strip = find(".pz-strip", element);
    this.choose = choose;
    const { attack, defence } = drawCards(teams);
    find("[data-attack]", element).append(...attack);
    find("[data-defence]", element).append(...defence);
    for (const card of [...attack, ...defence]) {
      const name = card.dataset.card ?? "";
      this.cards.set(name, card);
      card.addEventListener("click", () => choose(name));
    }
    for (const arrow of findAll("[data-turn]")) {
      arrow.addEventListener("click", () => this.turn(Number(arrow.dataset.turn)));
    }
    // Only the player's own scrolling chooses: `show` glides past other cards on its way.
    // A touch is cancelled as a pointer at the moment when it becomes a swipe.
    for (const type of ["pointercancel", "wheel", "keydown"]) {
      this.strip.addEventListener(type, () => this.#noteSwipe(), { passive: true });
    }
    this.strip.addEventListener("scroll", () => this.#onScroll(), { passive: true });
    addEventListener("resize", () => this.#centre("instant"));
  }

  #noteSwipe() {
    this.#swiping = true;
  }

  #onScroll() {
    clearTimeout(this.#settling);
    if (!this.#swiping || !this.#isStrip) return;
    this.#settling = setTimeout(() => {
      const [nearest] = [...this.cards].sort(
        ([, one], [, other]) => Math.abs(this.#offset(one)) - Math.abs(this.#offset(other)),
      )[0];
      if (nearest === this.#shown) return;
      this.#shown = nearest;
      this.choose(nearest);
    }, SETTLE_MS);
  }

  get #isStrip() {
    return this.strip.scrollWidth > this.strip.clientWidth;
  }

  /** @param {Element} card */
  #offset(card) {
    const [box, frame] = [card.getBoundingClientRect(), this.strip.getBoundingClientRect()];
    return box.left + box.width / 2 - (frame.left + frame.width / 2);
  }

  /** @param {ScrollBehavior} behavior */
  #centre(behavior) {
    const card = this.cards.get(this.#shown);
    if (!card) return;
    this.#swiping = false;
    if (!this.#isStrip) return card.scrollIntoView({ block: "nearest" });
    const offset = this.#offset(card);
    // Gliding past several cards takes too long to wait for.
    const isFar = Math.abs(offset) > 1.5 * card.offsetWidth;
    const left = this.strip.scrollLeft + offset;
    this.strip.scrollTo({ left, top: 0, behavior: isFar ? "instant" : behavior });
  }

  /** @param {number} step 1 for the next card, -1 for the one before */
  turn(step) {
    const names = [...this.cards.keys()];
    this.choose(names[(names.indexOf(this.#shown) + step + names.length) % names.length]);
  }

  /** @param {string} chosen */
  show(chosen) {
    for (const [name, card] of this.cards) card.ariaCurrent = name === chosen ? "true" : null;
    if (chosen === this.#shown) return;
    const isInstant = !this.#shown || prefersReducedMotion();
    this.#shown = chosen;
    this.#centre(isInstant ? "instant" : "smooth");
  }
}
