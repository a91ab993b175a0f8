/** The buttons, keys and slider of a replay or a review. */

import { isShortcut } from "../board/keyboard.js";
import { find, findAll } from "../lib/dom.js";

/** @typedef {import("./playhead.js").Playhead} Playhead */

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
};
const REPEATING = ["back", "forward", "undo"];

/**
 * @param {Playhead} playhead
 * @param {Record<string, () => void>} extras the page's own steps
 * @param {(step: string) => boolean} [isKeyed] whether a step's key works just now
 */
export function listenToControls(playhead, extras, isKeyed = () => true) {
  /** @type {Record<string, () => void>} */
  const steps = {
    first: () => playhead.goTo(0),
    back: () => playhead.goTo(playhead.ply - 1),
    forward: () => playhead.goTo(playhead.ply + 1),
    last: () => playhead.goTo(playhead.length),
    play: () => playhead.togglePlaying(),
    ...extras,
  };
  for (const button of findAll("[data-step]")) {
    button.addEventListener("click", steps[button.dataset.step ?? ""]);
  }
  slider().addEventListener("input", () => playhead.goTo(slider().valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const step = stepFor(event);
    if (!step || !(step in steps) || !isKeyed(step)) return;
    event.preventDefault();
    steps[step]();
  });
}

/**
 * @param {Playhead} playhead
 * @param {string} description of the position, for the slider to speak
 */
export function drawControls({ ply, length, isPlaying }, description) {
  slider().valueAsNumber = ply;
  slider().setAttribute("aria-valuetext", description);
  document.querySelector('[data-step="play"]')?.setAttribute("aria-pressed", String(isPlaying));
  markSpent({ first: !ply, back: !ply, forward: ply === length, last: ply === length });
}

/**
 * Not `disabled`, which would drop the keyboard's focus at either end of the game.
 * @param {Record<string, boolean>} spent by step
 */
export function markSpent(spent) {
  for (const [step, isSpent] of Object.entries(spent)) {
    document.querySelector(`[data-step="${step}"]`)?.setAttribute("aria-disabled", String(isSpent));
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
