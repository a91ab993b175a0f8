/** Short messages: seen and heard (`toast`), or only heard by a screen reader (`announce`). */

import { find, html } from "./dom.js";

const TOAST_MS = 4000;
let hideTimer = 0;

/** @param {string} text */
export function announce(text) {
  const announcer = find("#announcer");
  announcer.append(html("p", {}, text));
  if (announcer.childElementCount > 5) announcer.firstElementChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  const element = find("#toast");
  element.textContent = text;
  // Showing it afresh puts it above any open dialog.
  element.togglePopover(false);
  element.togglePopover(true);
  clearTimeout(hideTimer);
  hideTimer = setTimeout(() => element.togglePopover(false), TOAST_MS);
  announce(text);
}
