/** Looking back at an earlier position of the game in hand. */

import { moverOf } from "../board/geometry.js";
import { isShortcut } from "../board/keyboard.js";
import { describeMove } from "../board/text.js";
import { find, findAll } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";

/** @type {Record<string, number>} */
const STEPS = { ",": -1, ".": 1 };
/** @type {Record<string, number>} */
const STEPS_IN_LIST = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

export class Past {
  /** @type {{ply: number, during: string} | null} it lapses as soon as the game goes on */
  #chosen = null;
  #session;
  #onChange;

  /**
   * @param {import("./session.js").RoomSession} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
    for (const button of findAll("[data-past]")) {
      button.addEventListener("click", () => this.goTo(this.ply + Number(button.dataset.past)));
    }
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /** How many moves are on the board. */
  get ply() {
    if (this.#chosen?.during !== this.#present()) this.#chosen = null;
    return this.#chosen?.ply ?? this.#session.moves.length;
  }

  get isShown() {
    return this.ply < this.#session.moves.length;
  }

  get label() {
    const numbers = { ply: this.ply, all: this.#session.moves.length };
    return gettext("Earlier position · %(ply)s of %(all)s", numbers);
  }

  /** @param {number} wanted stops at the start and at the present */
  goTo(wanted) {
    const { moves, setup } = this.#session;
    const ply = Math.max(0, Math.min(wanted, moves.length));
    if (ply === this.ply) return;
    this.#chosen = { ply, during: this.#present() };
    this.#onChange();
    if (!this.isShown) return announce(gettext("The present position."));
    const last = ply
      ? describeMove(moverOf(ply, setup.first), moves[ply - 1])
      : gettext("The starting position.");
    announce(`${this.label}. ${last}`);
  }

  #present() {
    const { snapshot, moves } = this.#session;
    return [snapshot.game?.number, snapshot.game?.ending, moves.length].join();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!isShortcut(event)) return;
    const isInList = event.target instanceof Element && event.target.closest(".moves");
    const step = STEPS[event.key] ?? (isInList ? STEPS_IN_LIST[event.key] : undefined);
    if (step) {
      event.preventDefault();
      this.goTo(this.ply + step);
    } else if (event.key === "Escape" && this.isShown) {
      this.goTo(Infinity);
      find(".board__canvas").focus({ preventScroll: true });
    }
  }
}
