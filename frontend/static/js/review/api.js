/** What a review or an analysis asks of the server. docs/developing/http.md describes each answer. */

import { RequestError, request } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

/** @import { Side } from "../board/geometry.js" */
/**
 * @typedef {{blue: number, best: string | null, wins_in: number | null}} Appraisal
 * @typedef {Appraisal & {moves: string[]}} BestLine
 * @typedef {Record<string, Record<Side, number>>} WallEffects the steps that each wall adds
 *
 * @typedef {object} Mark
 * @property {number} ply
 * @property {"mistake" | "blunder"} grade
 * @property {string} better
 * @property {string} reason
 * @property {string[]} better_line
 * @property {string[]} refutation
 *
 * @typedef {object} Summary
 * @property {number | null} accuracy
 * @property {{ply: number, steps: number}[]} walls
 * @property {number | null} steps_per_wall
 *
 * @typedef {object} Review
 * @property {"new" | "waiting" | "running" | "done" | "failed"} status
 * @property {number} percent
 * @property {number} ahead
 * @property {Appraisal[]} positions
 * @property {Mark[]} marks
 * @property {number | null} turning_point
 * @property {Record<Side, Summary> | null} summary
 *
 * @typedef {object} Facts
 * @property {boolean} is_over
 * @property {string[]} pawn_moves
 * @property {Record<string, string> | null} illegal_walls
 * @property {Record<Side, string[]>} routes
 *
 * @typedef {Record<string, string>} Urls
 */

const RETRY_MS = 2000;

/** @param {import("../lib/http.js").Reply} reply */
const isOutage = ({ ok, status, data }) => (ok ? !data : status === 0 || status >= 500);

/**
 * Keeps asking until the server answers. Every request of a review is safe to repeat.
 * @param {string} url
 * @param {object} options
 * @param {object} [options.body] makes it a POST
 * @param {(sentence: string) => boolean} options.onOutage says whether to go on
 * @returns {Promise<any>} null if given up; rejects with a `RequestError`
 */
export async function ask(url, { body, onOutage }) {
  const notice = gettext("No connection. Trying again…");
  const reply = await request(url, {
    body,
    retryDelay: (each) => (isOutage(each) && onOutage(notice) ? RETRY_MS : undefined),
  });
  if (isOutage(reply)) return null;
  if (reply.ok) return reply.data;
  throw new RequestError(reply.data?.error ?? gettext("That did not work. Reload the page."));
}

/** @param {unknown} error anything but a `RequestError` is thrown on */
export function errorMessage(error) {
  if (error instanceof RequestError) return error.message;
  throw error;
}
