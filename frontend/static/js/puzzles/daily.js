/** What follows a daily goal, on the play screen and on the page of results alike. */

import { copyText } from "../lib/clipboard.js";
import { html, update } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { timeLeftText } from "../lib/time.js";

let timer = 0;

/**
 * @param {HTMLElement} element
 * @param {string} moment when the next puzzle comes
 */
export function countDown(element, moment) {
  clearTimeout(timer);
  const ms = Date.parse(moment) - Date.now();
  if (ms <= 0) {
    const link = html("a", { href: element.dataset.url ?? "" }, gettext("A new puzzle is ready."));
    return element.replaceChildren(link);
  }
  update(element, { textContent: gettext("Next daily in %(time)s.", { time: timeLeftText(ms) }) });
  timer = setTimeout(() => countDown(element, moment), 1000);
}

/** @param {string} text */
export async function share(text) {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return copyText(text);
  await navigator.share({ text }).catch((error) => {
    if (error.name !== "AbortError") copyText(text);
  });
}
