/** Buttons laid over the pitch: taps, drags and arrow keys become square names. */

import { html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { CELL, locate, nameAt, SQUARES, TARGETS } from "./geometry.js";

/**
 * @typedef {object} Handlers
 * @property {(square: string) => void} choose
 * @property {(square: string) => string | undefined} lift who, if anyone, a drag from here carries
 * @property {(name: string, square: string) => void} drop the square is "" off the pitch
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_PX = 10;

export class Grid {
  /** @type {Map<string, HTMLButtonElement>} */
  buttons = new Map();
  /** As an application, so that a screen reader passes the arrows and letters on. */
  element = html("div", {
    class: "pz-grid",
    role: "application",
    "data-surface": "",
    "aria-label": gettext("Pitch"),
  });
  #justDragged = false;

  /**
   * @param {import("./pitch.js").Pitch} pitch
   * @param {Handlers} handlers
   * @param {string} first the square that Tab lands on
   */
  constructor(pitch, handlers, first) {
    this.pitch = pitch;
    this.handlers = handlers;
    for (const square of [...TARGETS, ...SQUARES]) this.#addButton(square);
    this.#setTabStop(first);
  }

  /** @param {string} square */
  #addButton(square) {
    const button = html("button", { type: "button", "data-square": square, "aria-label": square });
    const [column, row] = locate(square);
    button.style.gridArea = `${row + 1} / ${column + 1}`;
    button.addEventListener("click", () => {
      if (!this.#justDragged) this.handlers.choose(square);
    });
    button.addEventListener("focus", () => this.#setTabStop(square));
    button.addEventListener("keydown", (event) => this.#moveFocus(event, square));
    button.addEventListener("pointerdown", (event) => {
      this.watchDrag(event, () => this.handlers.lift(square));
    });
    this.buttons.set(square, this.element.appendChild(button));
  }

  /** @param {string} current the pitch's one stop for Tab */
  #setTabStop(current) {
    for (const [square, button] of this.buttons) button.tabIndex = square === current ? 0 : -1;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} square
   */
  #moveFocus(event, square) {
    if (!ARROWS[event.key] || event.altKey) return;
    event.preventDefault();
    const [[column, row], [across, down]] = [locate(square), ARROWS[event.key]];
    const intoGoal = row === 1 && down < 0;
    const next = intoGoal ? Math.min(Math.max(column, 2), 4) : column + across;
    this.buttons.get(nameAt(next, row + down))?.focus();
  }

  /**
   * Follow a press, and carry a player once it has moved far enough to be a drag.
   * @param {PointerEvent} press
   * @param {(across: number, down: number) => string | undefined} lift
   */
  watchDrag(press, lift) {
    if (!press.isPrimary || press.button !== 0) return;
    const watching = new AbortController();
    const { signal } = watching;
    /** @type {string | undefined} */
    let name;
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (!name && Math.hypot(event.x - press.x, event.y - press.y) < DRAG_PX) return;
      name ??= lift(event.x - press.x, event.y - press.y);
      if (name) this.pitch.put(name, this.pitch.pointOf(event));
      else watching.abort();
    };
    /** @param {PointerEvent} event */
    const end = (event) => {
      watching.abort();
      if (!name) return;
      this.#justDragged = true;
      setTimeout(() => {
        this.#justDragged = false;
      });
      const [x, y] = this.pitch.pointOf(event).map((length) => Math.floor(length / CELL));
      this.handlers.drop(name, event.type === "pointerup" ? nameAt(x, y) : CANCELLED);
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", end, { signal });
    addEventListener("pointercancel", end, { signal });
  }
}

/** Given to `drop` when the browser took the gesture over. */
export const CANCELLED = "cancelled";
