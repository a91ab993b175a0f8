/** Every HTTP request of a page is sent from here. */

import { find } from "./dom.js";
import { pause } from "./time.js";

/**
 * @typedef {object} Reply
 * @property {boolean} ok
 * @property {number} status 0 if no whole answer came in time
 * @property {Headers} headers
 * @property {string} text
 * @property {any} data the text as JSON; null if it is none
 *
 * @typedef {Pick<RequestInit, "cache" | "redirect" | "signal">} FetchOptions
 * @typedef {(reply: Reply, retries: number) => number | undefined} RetryDelay
 */

const TIMEOUT_MS = 8000;

/** A request that came to nothing. Its message is a sentence for the player. */
export class RequestError extends Error {}

/** The cookie is newer than the page's token if the player has signed in from another tab. */
export function csrfToken() {
  const stored = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  return stored ?? find('meta[name="csrf-token"]').getAttribute("content") ?? "";
}

/**
 * Never rejects: a lost connection or a late answer is a reply with status 0.
 * @param {string} url
 * @param {FetchOptions & {body?: object, timeout?: number, retryDelay?: RetryDelay}} [options] A
 *   `body` makes it a POST: of a form if it is `URLSearchParams` or `FormData`, else of JSON.
 *   `timeout` is the milliseconds that each try has for its whole answer. `retryDelay` sees each
 *   reply, and gives the milliseconds until the request is sent again, or nothing to accept it.
 */
export async function request(url, { body, timeout = TIMEOUT_MS, retryDelay, ...options } = {}) {
  for (let retries = 0; ; retries++) {
    const limit = AbortSignal.timeout(timeout);
    const signal = options.signal ? AbortSignal.any([options.signal, limit]) : limit;
    const reply = await send(url, { ...options, signal, ...(body && postOptions(body)) });
    const delay = retryDelay?.(reply, retries);
    if (delay === undefined) return reply;
    await pause(delay);
  }
}

/** @param {object} body */
function postOptions(body) {
  const headers = new Headers({ "X-CSRFToken": csrfToken() });
  if (body instanceof URLSearchParams) return { method: "POST", headers, body, keepalive: true };
  if (body instanceof FormData) return { method: "POST", headers, body };
  headers.set("Content-Type", "application/json");
  return { method: "POST", headers, body: JSON.stringify(body) };
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<Reply>}
 */
async function send(url, options) {
  try {
    const response = await fetch(url, options);
    const { ok, status, headers } = response;
    const text = await response.text();
    const isJson = headers.get("Content-Type")?.startsWith("application/json");
    return { ok, status, headers, text, data: isJson ? JSON.parse(text) : null };
  } catch {
    return { ok: false, status: 0, headers: new Headers(), text: "", data: null };
  }
}
