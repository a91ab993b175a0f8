/** How far into a game a replay stands, and whether it is running by itself. */

import { clamp } from "../board/geometry.js";

const MOVE_MS = 900;

export class Playhead {
  /** How many moves are on the board. */
  ply = 0;
  #timer = 0;
  #onChange;

  /**
   * @param {number} length
   * @param {() => void} onChange
   */
  constructor(length, onChange) {
    this.length = length;
    this.#onChange = onChange;
  }

  get isPlaying() {
    return this.#timer !== 0;
  }

  /** @param {number} ply stops at either end */
  goTo(ply) {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.ply = clamp(ply, 0, this.length);
    this.#onChange();
  }

  /** Playing from the last position starts again. */
  togglePlaying() {
    if (this.isPlaying) return this.goTo(this.ply);
    this.#timer = setInterval(() => this.#advance(), MOVE_MS);
    if (this.ply === this.length) this.ply = -1;
    this.#advance();
  }

  #advance() {
    this.ply += 1;
    if (this.ply >= this.length) this.goTo(this.length);
    else this.#onChange();
  }
}
