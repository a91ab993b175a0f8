/** Sends commands, shows that an answer is awaited, and offers to send one again that got none. */

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { ask, NoAnswer } from "./api.js";

const SLOW_MS = 800;

/** The player has done something else rather than send the command again. */
export class GivenUp extends Error {}

export class Link {
  /** @type {{resolve: (value?: unknown) => void, reject: (error: Error) => void} | null} */
  #decision = null;
  /** What had the focus before the button took it. @type {HTMLElement | null} */
  #focused = null;

  /**
   * @param {string} url
   * @param {HTMLElement} notice
   */
  constructor(url, notice) {
    this.url = url;
    this.notice = notice;
    this.button = find("[data-resend]", notice);
    this.button.addEventListener("click", () => this.resend());
    addEventListener("online", () => this.resend());
  }

  get isSlow() {
    return !this.notice.hidden;
  }

  get isStalled() {
    return !!this.#decision;
  }

  resend() {
    this.#decision?.resolve();
    this.#decision = null;
  }

  giveUp() {
    this.#decision?.reject(new GivenUp());
    this.#decision = null;
  }

  /** @param {object} command */
  async send(command) {
    const timer = setTimeout(() => this.#showWaiting(), SLOW_MS);
    try {
      for (let round = 1; ; round++) {
        try {
          return await ask(this.url, command, round);
        } catch (error) {
          if (!(error instanceof NoAnswer)) throw error;
        }
        clearTimeout(timer);
        await this.#askPlayer();
        this.#showWaiting();
      }
    } finally {
      clearTimeout(timer);
      if (document.activeElement === this.button) this.#focused?.focus({ preventScroll: true });
      this.notice.hidden = true;
    }
  }

  #askPlayer() {
    this.#show("stalled", gettext("No answer. Your attempt is safe."));
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && focused !== this.button) this.#focused = focused;
    this.button.focus({ preventScroll: true });
    return new Promise((resolve, reject) => {
      this.#decision = { resolve, reject };
    });
  }

  #showWaiting() {
    this.#show("waiting", gettext("Waiting for the server…"));
  }

  /**
   * @param {"waiting" | "stalled"} state
   * @param {string} text
   */
  #show(state, text) {
    // Once offered, the button stays in its place, so that it keeps the focus.
    this.button.hidden = state === "waiting" && this.notice.hidden;
    this.button.ariaDisabled = String(state === "waiting");
    this.notice.dataset.state = state;
    this.notice.hidden = false;
    find("p", this.notice).textContent = text;
    announce(text);
  }
}
