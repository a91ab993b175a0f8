import { find } from "./dom.js";

/** The cookie is newer than the page's token if the player has signed in from another tab. */
export function csrfToken() {
  const stored = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  return stored ?? find('meta[name="csrf-token"]').getAttribute("content") ?? "";
}

/**
 * POST a form or JSON, with the page's CSRF token.
 * @param {string} url
 * @param {URLSearchParams | FormData | object} [body]
 */
export function post(url, body = new URLSearchParams()) {
  /** @type {Record<string, string>} */
  const headers = { "X-CSRFToken": csrfToken() };
  if (body instanceof URLSearchParams || body instanceof FormData) {
    return fetch(url, { method: "POST", headers, body, keepalive: true });
  }
  headers["Content-Type"] = "application/json";
  return fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
}
