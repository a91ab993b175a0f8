/** The buttons, keys and slider of a viewer. */

import { isShortcut } from "../board/keyboard.js";
import { find, findAll } from "../lib/dom.js";

/** @import { Viewer } from "./viewer.js" */

/** @type {Record<string, string>} */
const KEYS = {
  arrowleft: "back",
  arrowright: "forward",
  home: "first",
  end: "last",
  " ": "play",
  f: "flip",
  n: "mistake",
  s: "routes",
  x: "try",
  u: "undo",
  ",": "undo",
  ".": "redo",
  y: "refute",
  b: "better",
};
const REPEATING = ["back", "forward", "undo", "redo"];
// In a variation the other keys are the board's, and a stray one must not end it.
const KEYED_IN_VARIATION = ["flip", "routes", "try", "undo", "redo"];

/** @param {Viewer} viewer */
export function listenToControls(viewer) {
  const steps = viewer.steps();
  for (const button of findAll("[data-step]")) {
    button.addEventListener("click", steps[button.dataset.step ?? ""]);
  }
  slider().addEventListener("input", () => viewer.goTo(slider().valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const step = stepFor(event);
    if (!step || !(step in steps)) return;
    if (viewer.variation && !KEYED_IN_VARIATION.includes(step)) return;
    event.preventDefault();
    steps[step]();
  });
}

/** @param {Viewer} viewer */
export function drawControls(viewer) {
  const { ply, isPlaying } = viewer;
  const { length } = viewer.game.moves;
  slider().valueAsNumber = ply;
  slider().setAttribute("aria-valuetext", viewer.describePly());
  document.querySelector(".replay__count")?.replaceChildren(`${ply} / ${length}`);
  document.querySelector('[data-step="play"]')?.setAttribute("aria-pressed", String(isPlaying));
  disableSteps({ first: !ply, back: !ply, forward: ply === length, last: ply === length });
}

/**
 * Not `disabled`, which would drop the keyboard's focus at either end of the game.
 * @param {Record<string, boolean>} steps whether each is disabled
 */
export function disableSteps(steps) {
  for (const [step, isOff] of Object.entries(steps)) {
    document.querySelector(`[data-step="${step}"]`)?.setAttribute("aria-disabled", String(isOff));
  }
}

/** @returns {HTMLInputElement} */
export const slider = () => find(".replay__slider");

/** @param {KeyboardEvent} event */
function stepFor(event) {
  const { target, key, repeat, defaultPrevented } = event;
  if (defaultPrevented || !isShortcut(event) || document.querySelector("dialog[open]")) return "";
  const step = KEYS[key.toLowerCase()];
  const pressesControl = key === " " && target instanceof Element && target.closest("a, button");
  return pressesControl || (repeat && !REPEATING.includes(step)) ? "" : step;
}
