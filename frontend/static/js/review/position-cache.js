/** What the server has said about lines of moves. Asking for an unknown one sends for it. */

import { pause } from "../lib/time.js";
import { ask, errorMessage } from "./api.js";

/** @import { Appraisal, BestLine, Facts, WallEffects } from "./api.js" */
/** @typedef {readonly string[]} Line */

const FIRST_POLL_MS = 150;
const LONGEST_POLL_MS = 3000;
// A position that is left sooner than this was only passed through, and needs no long search.
const PASSING_MS = 250;

export class PositionCache {
  /** Why the latest request has no answer; empty when all is well. */
  problem = "";
  /** @type {Map<string, any>} null while an answer is on its way */
  #known = new Map();
  #shown = "";
  #urls;
  /** @type {Record<string, string>} */
  #start;
  #onChange;

  /**
   * @param {import("./api.js").Urls} urls
   * @param {string | undefined} fen where every line begins, if not at the usual start
   * @param {() => void} onChange
   */
  constructor(urls, fen, onChange) {
    this.#urls = urls;
    this.#start = fen ? { fen } : {};
    this.#onChange = onChange;
  }

  /** @param {Line} line on the board: only its requests are repeated until they are answered */
  setShownLine(line) {
    const moves = line.join(" ");
    if (moves !== this.#shown) this.problem = "";
    this.#shown = moves;
  }

  /**
   * @param {Line} line
   * @returns {Facts | null}
   */
  facts(line) {
    return this.#lookUp("position", line, (url, moves) => this.#get(url, moves));
  }

  /**
   * @param {Line} line
   * @returns {WallEffects | null}
   */
  walls(line) {
    return this.#lookUp("walls", line, async (url, moves) => (await this.#get(url, moves))?.walls);
  }

  /**
   * @param {Line} line
   * @returns {Appraisal | null}
   */
  opinion(line) {
    return this.#lookUp("opinion", line, (url, moves) => this.#poll(url, moves, "appraisal"));
  }

  /**
   * @param {Line} line
   * @returns {BestLine[] | null}
   */
  bestLines(line) {
    return this.#lookUp("lines", line, async (url, moves) => {
      await pause(PASSING_MS);
      return moves === this.#shown ? this.#poll(url, moves, "lines") : null;
    });
  }

  /**
   * @param {string} url
   * @param {string} moves
   */
  #get(url, moves) {
    return this.#ask(moves, `${url}?${new URLSearchParams({ ...this.#start, moves })}`);
  }

  /**
   * @param {string} url
   * @param {string} moves
   * @param {string} key null in the reply until Master has answered
   */
  async #poll(url, moves, key) {
    for (let ms = FIRST_POLL_MS; ; ms = Math.min(1.5 * ms, LONGEST_POLL_MS)) {
      const answer = (await this.#ask(moves, url, { ...this.#start, moves }))?.[key];
      if (answer || moves !== this.#shown) return answer;
      await pause(ms);
    }
  }

  /**
   * @param {string} name of its address
   * @param {Line} line
   * @param {(url: string, moves: string) => Promise<any>} request
   */
  #lookUp(name, line, request) {
    const [known, moves] = [this.#known, line.join(" ")];
    const key = `${name} ${moves}`;
    if (!known.has(key) && !this.problem) {
      known.set(key, null);
      request(this.#urls[name], moves)
        .catch((error) => this.#report(moves, errorMessage(error)))
        .then((answer) => {
          if (answer) known.set(key, answer);
          else known.delete(key);
          if (moves !== this.#shown) return;
          if (answer) this.problem = "";
          this.#onChange();
        });
    }
    return known.get(key) ?? null;
  }

  /**
   * @param {string} moves
   * @param {string} url
   * @param {object} [body]
   */
  #ask(moves, url, body) {
    /** @param {string} sentence */
    const onOutage = (sentence) => {
      this.#report(moves, sentence);
      return moves === this.#shown;
    };
    return ask(url, { body, onOutage });
  }

  /**
   * @param {string} moves
   * @param {string} sentence
   */
  #report(moves, sentence) {
    if (moves !== this.#shown) return;
    this.problem = sentence;
    this.#onChange();
  }
}

/** @param {import("./api.js").Facts | null} facts */
export function legalMoves(facts) {
  if (!facts || facts.is_over) return null;
  return { pawnMoves: facts.pawn_moves, illegalWalls: facts.illegal_walls };
}
