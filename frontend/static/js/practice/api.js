/** What an exercise asks of the server. Every request is safe to repeat. */

import { RequestError } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { pause } from "../lib/time.js";
import { ask } from "../review/api.js";

/** @import { Side } from "../board/geometry.js" */
/**
 * @typedef {import("../review/api.js").Facts & {line: string[]}} Turn how things stand after a
 *   line of moves from the exercise's position
 *
 * @typedef {{level: number, says: string, area?: [string, string], move?: string}} Hint
 *
 * @typedef {object} Reply
 * @property {"right" | "solved" | "wrong" | "unclear" | "pending"} [verdict]
 * @property {Turn} [turn]
 * @property {Hint} [hint]
 * @property {string} [praise]
 * @property {string} [says]
 * @property {number | null} [rating]
 *
 * @typedef {object} Exercise
 * @property {import("../board/position.js").Start | null} start
 * @property {string[]} moves those that led to its position
 * @property {Side} side
 * @property {Record<Side, string>} names
 * @property {Record<Side, string>} portraits
 * @property {boolean} flipped
 * @property {Turn} turn
 * @property {{move: string, hint: string}} urls
 * @property {number | null} [rating]
 * @property {string} [played] the mistake itself
 */

const [SLOW_MS, PATIENCE_MS] = [700, 30_000];
const [FIRST_POLL_MS, LONGEST_POLL_MS] = [200, 2000];

/**
 * Asks until Master has answered. Rejects with a `RequestError`.
 * @param {string} url
 * @param {object} body
 * @param {(sentence: string) => void} onDelay
 * @returns {Promise<Reply>}
 */
export async function askUntilAnswered(url, body, onDelay) {
  const timer = setTimeout(onDelay, SLOW_MS, gettext("Waiting for Master…"));
  const deadline = Date.now() + PATIENCE_MS;
  /** @param {string} sentence */
  const onOutage = (sentence) => {
    clearTimeout(timer);
    onDelay(sentence);
    return true;
  };
  try {
    for (let wait = FIRST_POLL_MS; ; wait = Math.min(1.5 * wait, LONGEST_POLL_MS)) {
      const reply = await ask(url, { body, onOutage });
      if (reply.verdict !== "pending") return reply;
      if (Date.now() > deadline) throw new RequestError(gettext("Master is busy. Try again soon."));
      await pause(wait);
    }
  } finally {
    clearTimeout(timer);
  }
}
