/** Arrows, Enter, Escape, W and R. They work wherever the focus has no use for them itself. */

import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";

/** @import { Board } from "./board.js" */

/** @type {Record<string, import("./geometry.js").Point>} */
const ARROWS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

const HAS_OWN_KEYS =
  'input:not([type="range"], [type="radio"]), select, textarea, dialog, [data-own-keys]';

/**
 * Whether a key press is free for the page to use.
 * @param {KeyboardEvent} event
 */
export function isShortcut({ target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return false;
  return !target.closest(HAS_OWN_KEYS);
}

/**
 * @param {Board} board
 * @param {SVGSVGElement} canvas
 */
export function listenToKeyboard(board, canvas) {
  /** @param {KeyboardEvent} event */
  function listen(event) {
    if (!isShortcut(event) || !(steer(board, canvas, event) || act(board, canvas, event))) return;
    event.preventDefault();
    // With Shift, an arrow explores a replay's position, and must not also step through its moves.
    if (event.shiftKey) event.stopPropagation();
    canvas.focus({ preventScroll: true });
  }
  document.addEventListener("keydown", listen, { capture: true });
}

/**
 * @param {Board} board
 * @param {SVGSVGElement} canvas
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key was used
 */
function steer(board, canvas, { key, shiftKey, target }) {
  const { legal, isLive, sharesArrows, tool, cursor } = board.state;
  if (!(key in ARROWS) || target instanceof HTMLInputElement) return false;
  // In a game's list of moves, they step through the earlier positions.
  if (isLive && target instanceof Element && target.closest(".moves")) return false;
  if (sharesArrows && !shiftKey && tool === "move" && !cursor) return false;
  if (!legal && !shiftKey && !(isLive && target === canvas)) return false;
  board.stepCursor(ARROWS[key]);
  return true;
}

/**
 * @param {Board} board
 * @param {SVGSVGElement} canvas
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key was used
 */
function act(board, canvas, { key, repeat, target }) {
  const { legal, isLive, tool, cursor, pointer } = board.state;
  const isControl = target instanceof Element && target.closest("a, button, summary, input");
  const confirms = (key === "Enter" || key === " ") && !isControl;
  const letter = key.toLowerCase();
  if (repeat) return false;
  if (!legal) {
    const isMeant = isLive && target === canvas && (confirms || letter === "w");
    if (isMeant) announce(board.state.whyNoMove || gettext("You have no move to make now."));
    return isMeant;
  }
  if (letter === "w") board.chooseTool(tool === "wall" ? "move" : "wall", true);
  else if (letter === "r") board.rotateWall();
  else if (key === "Escape") board.chooseTool("move", true);
  else if (!confirms) return false;
  else if (tool === "wall" && pointer !== "drag") board.confirmWall();
  else if (cursor) board.movePawn(cursor, true);
  else announce(gettext("Choose a square with the arrow keys first."));
  return true;
}
