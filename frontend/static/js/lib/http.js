import { find } from "./dom.js";

/**
 * POST a form or JSON, with the page's CSRF token.
 * @param {string} url
 * @param {URLSearchParams | FormData | object} [body]
 */
export function post(url, body = new URLSearchParams()) {
  /** @type {Record<string, string>} */
  const headers = { "X-CSRFToken": find('meta[name="csrf-token"]').getAttribute("content") ?? "" };
  if (body instanceof URLSearchParams || body instanceof FormData) {
    return fetch(url, { method: "POST", headers, body, keepalive: true });
  }
  headers["Content-Type"] = "application/json";
  return fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
}
