/** The inbox page: keeps its list up to date, and tells the server what has been read. */

import { showLocalTimes } from "../lib/dates.js";
import { find, findAll } from "../lib/dom.js";
import { request } from "../lib/http.js";

const RETRY_MS = 3000;
const list = find("#notices");
/** @type {Set<string | undefined>} these keep their "New" for as long as the page is open */
const newHere = new Set();
let drawn = summary(list);
let latest = 0;

document.addEventListener("wallpass:state", refresh);
document.addEventListener("visibilitychange", refresh);
markRead();

async function refresh() {
  if (document.hidden) return;
  const mine = ++latest;
  const { ok, status, text } = await request(list.dataset.url ?? "", { redirect: "error" });
  if (mine !== latest) return;
  if (status === 0 || status >= 500) setTimeout(() => mine === latest && refresh(), RETRY_MS);
  if (!ok) return;
  const fresh = new DOMParser().parseFromString(text, "text/html").body;
  if (summary(fresh) !== drawn) replace(fresh);
  markRead();
}

/**
 * What the lines say, whether or not they have been read.
 * @param {HTMLElement} root
 */
function summary(root) {
  const words = findAll("strong, .inbox__body", root).map((each) => each.textContent);
  return [...findAll("li", root).map((line) => line.dataset.id), ...words].join("\n");
}

/** @param {HTMLElement} fresh */
function replace(fresh) {
  const focused = document.activeElement?.closest("li")?.dataset.id;
  drawn = summary(fresh);
  list.replaceChildren(...fresh.children);
  showLocalTimes();
  for (const line of findAll("li", list)) {
    if (newHere.has(line.dataset.id)) find(".inbox__new", line).hidden = false;
    if (line.dataset.id === focused) line.querySelector("a")?.focus({ preventScroll: true });
  }
}

async function markRead() {
  const unread = findAll("li[data-unread]", list);
  if (document.hidden || !unread.length) return;
  for (const line of unread) newHere.add(line.dataset.id);
  const body = new URLSearchParams(unread.map((line) => ["notice", line.dataset.id ?? ""]));
  const { ok } = await request(list.dataset.readUrl ?? "", { body });
  if (ok) for (const line of unread) delete line.dataset.unread;
}
