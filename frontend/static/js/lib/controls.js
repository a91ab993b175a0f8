/** The page's controls: what each one means, and what lay where a moment ago. */

import { findAll } from "./dom.js";

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{control: Element, meaning: string, box: DOMRect}} Place
 * @typedef {{at: number, before: Place[]}} Change
 */

// A dialog is one because a press outside it closes it. `data-surface` marks a board or a pitch,
// and a change of its value makes that another control.
const CONTROLS = "a[href], button, label, input, select, textarea, summary, dialog, [data-surface]";
const TELLING = ["id", "href", "name", "value", "formaction", "aria-label"];
const KEPT_CHANGES = 12;

/** @type {Place[]} */
let places = [];
/** @type {Change[]} */
let changes = [];
let frame = 0;

/** @param {EventTarget | null} target */
export function controlOf(target) {
  if (!(target instanceof Element)) return null;
  // A pitch's squares are buttons whose labels change with every move, but it is one control.
  const control = target.closest("[data-surface]") ?? target.closest(CONTROLS);
  return control instanceof HTMLDialogElement && control !== target ? null : control;
}

/**
 * Equal for two controls that do the same, so a list that is drawn again has not changed.
 * @param {Element | null} control
 */
export function meaningOf(control) {
  if (!control) return "";
  if (control.matches("dialog, [data-surface]")) {
    return [control.tagName, control.id, control.getAttribute("data-surface")].join();
  }
  const form = control.closest("form");
  const fields = form ? findAll("[type=hidden]:not([name^=csrf])", form) : [];
  return JSON.stringify([
    control.textContent,
    TELLING.map((name) => control.getAttribute(name)),
    control instanceof HTMLElement && { ...control.dataset },
    control.closest("dialog")?.id,
    form?.getAttribute("action"),
    fields.map((field) => field.getAttribute("value")),
  ]);
}

/**
 * When a control took the place of another one at a point; -Infinity if that is long ago.
 * @param {string} meaning
 * @param {Point} point
 */
export function replacedAt(meaning, point) {
  if (frame) measure();
  if (meaningAt(places, point) !== meaning) return -Infinity;
  const change = changes.findLast(
    ({ before }) => ![meaning, ""].includes(meaningAt(before, point)),
  );
  return change?.at ?? -Infinity;
}

export function watchControls() {
  const measureSoon = () => {
    frame ||= requestAnimationFrame(measure);
  };
  const attributeFilter = [...TELLING, "hidden", "open", "class", "action", "data-surface"];
  const everything = { subtree: true, childList: true, characterData: true, attributeFilter };
  new MutationObserver(measureSoon).observe(document.body, everything);
  // Whoever scrolls or resizes sees things move, so that is no change to guard against.
  const forget = (/** @type {Event} */ { target }) => {
    /** @param {Place[]} all */
    const others = (all) =>
      all.filter(({ control }) => target instanceof Node && !target.contains(control));
    places = others(places);
    changes = changes.map(({ at, before }) => ({ at, before: others(before) }));
    measureSoon();
  };
  addEventListener("scroll", forget, { capture: true, passive: true });
  addEventListener("resize", forget);
  measureSoon();
}

function measure() {
  cancelAnimationFrame(frame);
  frame = 0;
  const before = places;
  places = findAll(CONTROLS, document.querySelector(":modal") ?? document)
    .filter((control) => controlOf(control) === control && control.checkVisibility())
    .map((control) => ({
      control,
      meaning: meaningOf(control),
      box: control.getBoundingClientRect(),
    }));
  /** @param {Place[]} all */
  const summary = (all) => all.map(({ meaning, box }) => [meaning, box.x, box.y]).join();
  if (summary(before) === summary(places)) return;
  changes = [...changes.slice(1 - KEPT_CHANGES), { at: performance.now(), before }];
}

/**
 * Of controls that overlap, the smallest is taken to be on top.
 * @param {Place[]} all
 * @param {Point} point
 */
function meaningAt(all, { x, y }) {
  const [top] = all
    .filter(({ box }) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom)
    .sort((a, b) => a.box.width * a.box.height - b.box.width * b.box.height);
  return top?.meaning ?? "";
}
