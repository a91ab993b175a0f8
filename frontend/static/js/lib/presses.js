/**
 * Ignores a press that was meant for something else, before any control hears of it: the second
 * half of a double tap, or a press on what has only just replaced the thing that was aimed at.
 */

import { controlOf, meaningOf, replacedAt, watchControls } from "./controls.js";
import { readStored, writeStored } from "./storage.js";

/** @typedef {{from: number, until: number, x: number, y: number, meaning: string | null}} Press */

// base.css has it too, for the moment before this script runs.
const DOUBLE_TAP_MS = 400;
// Less than a square of the smallest board, so the next square is always a new press.
const SAME_PLACE_PX = 24;
/** Where a press of Enter or the space bar is taken to be. */
const KEYBOARD = { x: -1000, y: -1000 };
const ELSEWHERE = { x: -2000, y: -2000 };
const LAST_PRESS = "wallpass:press";
const REST_OF_A_PRESS = ["pointermove", "pointerup", "mousedown", "mouseup", "click", "dblclick"];

/** @type {Press} the last one that was let through */
let last = { ...instant(0), ...ELSEWHERE, ...readStored("sessionStorage", LAST_PRESS) };
// A finger may be down already.
let isIgnoring = followsLastPress(performance.timeOrigin + performance.now());
/** Whether the mouse has stayed where it last pressed, and has something else under it now. */
let isMouseOnSomethingNew = false;
/** @type {string | null} what the pointer went down on, until its click */
let aimedAt = null;

/**
 * For a control that looks the same after a press but would now do something else, as a board
 * does. Call it when the press has acted.
 */
export function ignoreSecondTap() {
  last.meaning = null;
}

export function guardPresses() {
  watchControls();
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("keydown", onKeyDown, true);
  for (const name of REST_OF_A_PRESS) addEventListener(name, onRestOfPress, true);
  addEventListener("pointercancel", endPress, true);
  // A second tap may land on the next page, however long that took to come.
  addEventListener("pagehide", (event) => {
    last = { ...last, ...instant(timeOf(event)) };
    writeStored("sessionStorage", LAST_PRESS, last);
  });
  document.body.classList.remove("is-starting");
}

/** @param {Event} event */
const timeOf = ({ timeStamp }) => performance.timeOrigin + timeStamp;

/** @param {number} at */
function instant(at) {
  return { from: at, until: at, meaning: null };
}

/** @param {number} at */
function followsLastPress(at) {
  return last.from <= at && at - last.until < DOUBLE_TAP_MS;
}

/**
 * @param {Event} event
 * @param {{x: number, y: number}} point
 */
function judge(event, { x, y }) {
  const meaning = meaningOf(controlOf(event.target));
  const at = timeOf(event);
  const isNear = Math.hypot(x - last.x, y - last.y) < SAME_PLACE_PX;
  const isOnSomethingNew = isNear && meaning !== last.meaning;
  const isSecondTap = isOnSomethingNew && followsLastPress(at);
  isMouseOnSomethingNew = isOnSomethingNew && isMouse(event);
  const changedAt = performance.timeOrigin + replacedAt(meaning, { x, y });
  // Whoever causes a change and then aims somewhere else has expected it.
  const isExpected = !isNear && followsLastPress(changedAt);
  isIgnoring = isSecondTap || (!isExpected && at - changedAt < DOUBLE_TAP_MS);
  if (isIgnoring) swallow(event);
  else last = { ...instant(at), x, y, meaning };
}

/** @param {Event} event */
const isMouse = (event) => event instanceof PointerEvent && event.pointerType === "mouse";

/** @param {PointerEvent} event */
function onPointerDown(event) {
  if (!event.isPrimary || event.button !== 0) return endPress();
  judge(event, event);
  aimedAt = last.meaning;
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  endPress();
  if (event.key === "Enter" || event.key === " ") judge(event, KEYBOARD);
  else last = { ...instant(timeOf(event)), ...ELSEWHERE };
  isIgnoring = false;
}

/** @param {Event} event */
function onRestOfPress(event) {
  if (event instanceof PointerEvent && event.type === "pointermove" && !event.buttons) return;
  if (event instanceof MouseEvent && event.type === "click") {
    // A click that no pointer made comes from a screen reader, a key or a script.
    if (!event.detail) return;
    const meaning = meaningOf(controlOf(event.target));
    // The system counts clicks by the user's own double-click speed, which may be slower than ours.
    const isSecondClick = event.detail > 1 && isMouseOnSomethingNew;
    if (isIgnoring || isSecondClick || (aimedAt && meaning && meaning !== aimedAt)) swallow(event);
    aimedAt = null;
  } else if (isIgnoring) swallow(event);
  else if (event instanceof PointerEvent && event.type === "pointerup") {
    last = { ...last, until: timeOf(event), x: event.x, y: event.y };
  }
}

function endPress() {
  isIgnoring = false;
  aimedAt = null;
}

/** @param {Event} event */
function swallow(event) {
  event.stopImmediatePropagation();
  event.preventDefault();
}
