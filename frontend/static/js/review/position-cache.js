/** What the server has said about lines of moves. Asking for an unknown one sends for it. */

import { pause } from "../lib/time.js";
import { ask, errorMessage } from "./api.js";

/** @import { Appraisal, Facts } from "./api.js" */
/** @typedef {readonly string[]} Line */

const FIRST_POLL_MS = 150;
const LONGEST_POLL_MS = 3000;

export class PositionCache {
  /** Why the latest request has no answer; empty when all is well. */
  problem = "";
  /** @type {Map<string, Facts | null>} */
  #facts = new Map();
  /** @type {Map<string, Appraisal | null>} */
  #opinions = new Map();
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

  /** @param {Line} line */
  facts(line) {
    return this.#lookUp(this.#facts, line.join(" "), (moves) =>
      this.#ask(moves, `${this.#urls.position}?${new URLSearchParams({ ...this.#start, moves })}`),
    );
  }

  /** @param {Line} line */
  opinion(line) {
    return this.#lookUp(this.#opinions, line.join(" "), async (moves) => {
      for (let ms = FIRST_POLL_MS; ; ms = Math.min(1.5 * ms, LONGEST_POLL_MS)) {
        const body = { ...this.#start, moves };
        const appraisal = (await this.#ask(moves, this.#urls.opinion, body))?.appraisal;
        if (appraisal || moves !== this.#shown) return appraisal;
        await pause(ms);
      }
    });
  }

  /**
   * @template T
   * @param {Map<string, T | null>} known null while it is on its way
   * @param {string} moves
   * @param {(moves: string) => Promise<T | null>} request
   */
  #lookUp(known, moves, request) {
    if (!known.has(moves) && !this.problem) {
      known.set(moves, null);
      request(moves)
        .catch((error) => this.#report(moves, errorMessage(error)))
        .then((answer) => {
          if (answer) known.set(moves, answer);
          else known.delete(moves);
          if (moves !== this.#shown) return;
          if (answer) this.problem = "";
          this.#onChange();
        });
    }
    return known.get(moves) ?? null;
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
