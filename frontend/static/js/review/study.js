/** Where a player stands in a review: at a move of the game, or in a line of their own. */

import { Playhead } from "../archive/playhead.js";
import { Answers } from "./answers.js";

/**
 * @typedef {import("./server.js").Review} Review
 * @typedef {import("../archive/viewer.js").Game} Game
 */

export class Study {
  /** @type {string[] | null} every move from the start, while the player is trying their own */
  tried = null;
  showsRoutes = false;
  #onChange;

  /**
   * @param {Game & {is_played_out: boolean, review: Review, urls: import("./server.js").Urls}} start
   * @param {() => void} onChange
   */
  constructor({ review, urls, ...game }, onChange) {
    this.game = game;
    this.review = review;
    this.#onChange = onChange;
    this.answers = new Answers(urls, onChange);
    this.playhead = new Playhead(game.moves.length, () => this.#try(null));
  }

  /** The moves on the board. */
  get line() {
    return this.tried ?? this.game.moves.slice(0, this.playhead.ply);
  }

  /** How many of them are the game's own. */
  get sharedPlies() {
    const { line } = this;
    const parting = line.findIndex((move, ply) => move !== this.game.moves[ply]);
    return parting === -1 ? line.length : parting;
  }

  get mark() {
    return this.tried ? undefined : this.review.marks.find(({ ply }) => ply === this.playhead.ply);
  }

  /** Null until Master has given it. */
  get appraisal() {
    const { line } = this;
    const reviewed = this.sharedPlies === line.length ? this.review.positions[line.length] : null;
    if (!reviewed) return this.tried && this.answers.opinion(line);
    const mark = this.review.marks.find(({ ply }) => ply === line.length + 1);
    return mark ? { ...reviewed, best: mark.better } : reviewed;
  }

  /** Null until the server has sent them, and while nothing on the page needs them. */
  get facts() {
    return this.tried || this.showsRoutes ? this.answers.facts(this.line) : null;
  }

  /** The last position of a game that was played to its end: nothing can follow it. */
  get isFinal() {
    if (this.sharedPlies === this.game.moves.length && this.game.is_played_out) return true;
    return Boolean(this.facts?.is_over);
  }

  /** A mistake is tried again from the position before it, and so is a game's last move. */
  toggleTrying() {
    if (this.tried) this.#try(null);
    else this.#try(this.mark || this.isFinal ? this.line.slice(0, -1) : this.line);
  }

  /** @param {string} move */
  play(move) {
    this.#try([...this.line, move]);
  }

  /** @param {number} plies how many moves of the tried line to keep */
  takeBackTo(plies) {
    if (this.tried) this.#try(this.tried.slice(0, Math.max(plies, 0)));
  }

  toggleRoutes() {
    this.showsRoutes = !this.showsRoutes;
    this.#onChange();
  }

  /** @param {number[]} plies goes to the next of these, and from the last to the first */
  visit(plies) {
    const next = plies.find((ply) => ply > this.playhead.ply) ?? plies[0];
    if (next !== undefined) this.playhead.goTo(next);
  }

  /** @param {string[] | null} line */
  #try(line) {
    this.tried = line;
    this.answers.attendTo(this.line);
    // With the neighbours at hand, the routes keep up with a step.
    if (this.showsRoutes && !line) {
      for (const ply of [this.playhead.ply + 1, Math.max(this.playhead.ply - 1, 0)]) {
        this.answers.facts(this.game.moves.slice(0, ply));
      }
    }
    this.#onChange();
  }
}
