/** The buttons and keys of the analysis board. */

import { isShortcut } from "../board/keyboard.js";
import { findAll } from "../lib/dom.js";

/** @type {Record<string, string>} */
const KEYS = {
  arrowleft: "back",
  arrowright: "forward",
  arrowup: "previous",
  arrowdown: "next",
  home: "first",
  end: "last",
};

/**
 * A letter presses the button that names it in `aria-keyshortcuts`.
 * @param {Record<string, () => void>} steps what each `data-step` button does
 * @param {() => boolean} takesKeys
 */
export function listenToControls(steps, takesKeys) {
  for (const button of findAll("[data-step]")) {
    button.addEventListener("click", steps[button.dataset.step ?? ""]);
  }
  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !isShortcut(event) || !takesKeys()) return;
    if (document.querySelector("dialog[open]") || event.target instanceof HTMLInputElement) return;
    const key = event.key.toLowerCase();
    const button = findAll("[data-step], [data-key]").find(
      (each) => each.getAttribute("aria-keyshortcuts")?.toLowerCase() === key,
    );
    if (!(key in KEYS) && (!button || event.repeat)) return;
    event.preventDefault();
    if (key in KEYS) steps[KEYS[key]]();
    else button?.click();
  });
}
