/** The buttons, keys and slider of a replay. */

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
};

/**
 * @param {Playhead} playhead
 * @param {() => void} flip
 */
export function listenToControls(playhead, flip) {
  /** @type {Record<string, () => void>} */
  const steps = {
    first: () => playhead.goTo(0),
    back: () => playhead.goTo(playhead.ply - 1),
    forward: () => playhead.goTo(playhead.ply + 1),
    last: () => playhead.goTo(playhead.length),
    play: () => playhead.togglePlaying(),
    flip,
  };
  for (const button of findAll("[data-step]")) {
    button.addEventListener("click", steps[button.dataset.step ?? ""]);
  }
  slider().addEventListener("input", () => playhead.goTo(slider().valueAsNumber));
  document.addEventListener("keydown", (event) => {
    const step = stepFor(event);
    if (!step) return;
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
  find(".replay__count").textContent = `${ply} / ${length}`;
  find('[data-step="play"]').setAttribute("aria-pressed", String(isPlaying));
  // Not `disabled`, which would drop the keyboard's focus at either end of the game.
  const spent = { first: !ply, back: !ply, forward: ply === length, last: ply === length };
  for (const [step, isSpent] of Object.entries(spent)) {
    find(`[data-step="${step}"]`).setAttribute("aria-disabled", String(isSpent));
  }
}

/** @returns {HTMLInputElement} */
export const slider = () => find(".replay__slider");

/** @param {KeyboardEvent} event */
function stepFor({ target, key, repeat, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return undefined;
  const step = KEYS[key.toLowerCase()];
  const pressesControl = key === " " && target instanceof Element && target.closest("a, button");
  const isToggle = step === "play" || step === "flip";
  return pressesControl || (repeat && isToggle) ? undefined : step;
}
