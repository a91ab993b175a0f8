/** One go at one step. The server judges each try; this only asks, and keeps the answer. */

import { request } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

/**
 * @typedef {object} Progress
 * @property {string[]} moves
 * @property {import("../board/board.js").Legal | null} legal
 * @property {string | null} hint a right move
 * @property {string} pointer empty unless the last try was wrong
 * @property {string | null} refused the illegal wall that passed the step
 * @property {boolean} done
 *
 * @typedef {object} Lesson
 * @property {string} key
 * @property {string} url
 * @property {string} title
 * @property {string} task
 * @property {string} praise
 * @property {import("./instructions.js").Skill} skill
 * @property {import("../board/position.js").Setup} setup
 * @property {Progress} start
 */

const SLOW_MS = 1000;

export class Attempt {
  /** Whether the latest try has been waiting for long enough to say so. */
  isSlow = false;
  #asked = 0;

  /** @param {Lesson} lesson */
  constructor(lesson) {
    this.lesson = lesson;
    this.progress = lesson.start;
  }

  /**
   * @param {string} move
   * @param {() => void} onSlow
   * @returns {Promise<boolean>} false if a later try has overtaken this one
   */
  async submit(move, onSlow) {
    const ticket = ++this.#asked;
    const own = this.progress.moves.filter((_, ply) => ply % 2 === 0);
    const query = new URLSearchParams([...own, move].map((each) => ["move", each]));
    const timer = setTimeout(() => {
      this.isSlow ||= ticket === this.#asked;
      onSlow();
    }, SLOW_MS);
    const { ok, data } = await request(`${this.lesson.url}?${query}`);
    clearTimeout(timer);
    if (ticket !== this.#asked) return false;
    this.isSlow = false;
    const pointer = gettext("The server did not answer. Check your connection and try again.");
    this.progress = ok && data ? data : { ...this.progress, pointer };
    return true;
  }
}
