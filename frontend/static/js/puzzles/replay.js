/** Steps through a finished line on a pitch, for players and for authors. */

import { findAll } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { pause } from "../lib/time.js";
import { playFrame } from "./animation.js";

/** @import { Film, Frame, Scene } from "./types.js" */

const BEAT_MS = 700;

/**
 * An action and all that it set off, in words.
 * @param {Frame} frame
 */
export function frameWords({ text, reactions, loss, kind }) {
  const ending = loss?.text ?? (kind === "shoot" ? gettext("Goal!") : "");
  return [text, ...reactions.map((reaction) => reaction.text), ending].join(" ").trim();
}

/**
 * @param {Film} film
 * @param {number} [count] of actions played
 */
export const sceneAt = ({ start, frames }, count = frames.length) =>
  frames[count - 1]?.scene ?? start;

export class Replay {
  /** @type {Film | null} */
  film = null;
  isMoving = false;
  #count = 0;
  /** Each press starts a new run, which ends the one before. */
  #run = 0;
  /** @type {Promise<void>} */
  #moving = Promise.resolve();

  /**
   * @param {import("./pitch.js").Pitch} pitch
   * @param {HTMLElement} controls holds buttons with `data-replay`
   * @param {(scene: Scene, count: number) => void} show
   * @param {(words: string) => void} tell
   */
  constructor(pitch, controls, show, tell) {
    this.pitch = pitch;
    this.show = show;
    this.tell = tell;
    /** @type {Record<string, () => void>} */
    const actions = {
      back: () => this.#play(Math.max(this.#count - 1, 0), 0),
      forward: () => this.#play(this.#count, 1),
      play: () => this.#play(this.#count === this.film?.frames.length ? 0 : this.#count, Infinity),
    };
    for (const button of findAll("[data-replay]", controls)) {
      button.addEventListener("click", actions[button.dataset.replay ?? ""]);
    }
  }

  /**
   * @param {Film} film
   * @param {boolean} [atOnce]
   */
  open(film, atOnce = true) {
    this.film = film;
    return this.#play(0, atOnce ? Infinity : 0);
  }

  async close() {
    this.#run++;
    await this.#moving;
    this.film = null;
  }

  /**
   * @param {number} from
   * @param {number} steps
   */
  async #play(from, steps) {
    const run = ++this.#run;
    await this.#moving;
    const { film } = this;
    if (!film || run !== this.#run) return;
    this.#settle(film, from);
    const last = film.frames[from - 1];
    if (!last || !steps) this.tell(last ? `${from}. ${frameWords(last)}` : gettext("The line-up."));
    for (const frame of film.frames.slice(from, from + steps)) {
      if (steps > 1) await pause(BEAT_MS);
      if (run !== this.#run) return;
      const before = sceneAt(film, this.#count++);
      this.tell(`${this.#count}. ${frameWords(frame)}`);
      this.isMoving = true;
      this.#moving = playFrame(this.pitch, before, frame);
      await this.#moving;
      this.isMoving = false;
      if (run === this.#run) this.#settle(film, this.#count);
    }
  }

  /**
   * @param {Film} film
   * @param {number} count
   */
  #settle(film, count) {
    this.#count = count;
    this.show(sceneAt(film, count), count);
  }
}
