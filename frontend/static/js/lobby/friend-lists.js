/** Keeps the friends page's lists up to date, with what is already there in the same order. */

import { findAll } from "../lib/dom.js";
import { request } from "../lib/http.js";

const CONTROLS = "a, button, summary";
const RETRY_MS = 3000;

/** @returns {((delayMs: number) => void) | null} asks for a refresh; null on any other page */
export function friendListRefresher() {
  const lists = document.querySelector("#friend-lists");
  if (!(lists instanceof HTMLElement)) return null;
  let timer = 0;
  let latest = 0;
  let drawn = parse(lists.innerHTML).innerHTML.trim();
  const refresh = async () => {
    timer = 0;
    const mine = ++latest;
    const url = new URL(lists.dataset.url ?? "", location.href);
    const shown = findAll("li", lists).map(({ id }) => id);
    url.searchParams.set("shown", shown.join(" "));
    const { ok, status, text } = await request(url.href, { redirect: "error" });
    if (mine !== latest) return;
    if (status === 0 || status >= 500) refreshIn(RETRY_MS);
    if (!ok) return;
    const fresh = parse(text);
    const markup = fresh.innerHTML.trim();
    if (markup !== drawn) replace(lists, fresh);
    drawn = markup;
  };
  /** @param {number} delayMs */
  const refreshIn = (delayMs) => {
    if (!timer) timer = setTimeout(refresh, delayMs);
  };
  return refreshIn;
}

/** @param {string} markup from the server's own template */
function parse(markup) {
  return new DOMParser().parseFromString(markup, "text/html").body;
}

/**
 * The keyboard's focus and an open menu stay where they were. A new list goes last, where it
 * moves nobody's button.
 * @param {HTMLElement} lists
 * @param {HTMLElement} fresh
 */
function replace(lists, fresh) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const row = lists.contains(focused) ? focused.closest("li") : null;
  const index = row ? findAll(CONTROLS, row).indexOf(focused) : -1;
  const opened = lists.querySelector("details[open]")?.closest("li")?.id;
  const order = [...lists.children, ...fresh.children].map(({ id }) => id);
  const sections = [...fresh.children].sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
  lists.replaceChildren(...sections);
  if (opened) lists.querySelector(`#${opened} details`)?.toggleAttribute("open", true);
  if (row) findAll(`#${row.id} :is(${CONTROLS})`, lists)[index]?.focus({ preventScroll: true });
}
