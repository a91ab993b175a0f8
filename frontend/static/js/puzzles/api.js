/** Talks to the server, which judges and stores everything. */

import { RequestError, request } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

/**
 * @typedef {object} Reply
 * @property {import("./types.js").State} state
 * @property {boolean} [stale] the command answered an older revision, and was not carried out
 * @property {boolean} wasResent
 * @property {import("./types.js").Cause} [rejection]
 * @property {import("./types.js").Film} [solution]
 */

/** Sending again is safe: a command names its revision, so it is carried out once at most. */
const RETRY_MS = [400, 1500];
const TIMEOUT_MS = 8000;

/** The request may or may not have arrived. */
export class NoAnswer extends RequestError {}

/**
 * @param {string} url
 * @param {object} [command] without one, the state is only read
 * @param {number} [round] how often the player has asked. A slow link gets longer each time.
 * @returns {Promise<Reply>}
 */
export async function ask(url, command, round = 1) {
  const start = performance.now();
  let wasResent = round > 1;
  const { status, data } = await request(url, {
    body: command,
    cache: "no-store",
    timeout: Math.min(round, 4) * TIMEOUT_MS,
    retryDelay({ status, data }, retries) {
      const isAnswer = data?.state || data?.limit || [403, 404].includes(status);
      if (isAnswer || performance.now() - start > TIMEOUT_MS / 2) return undefined;
      wasResent = true;
      return RETRY_MS[retries];
    },
  });
  if (status === 404) throw new RequestError(gettext("This puzzle is no longer open."));
  if (status === 403) {
    throw new RequestError(gettext("You signed in or out elsewhere. Reload the page to go on."));
  }
  if (data?.state) return { ...data, wasResent };
  if (data?.limit) throw new RequestError(data.error);
  throw new NoAnswer(gettext("The server is not answering. Trying again…"));
}
