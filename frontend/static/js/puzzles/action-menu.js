/** The small menu over a square that offers more than one action. The first is the default. */

import { button, html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { ignoreSecondTap } from "../lib/presses.js";
import { locate } from "./geometry.js";

/** @import { Option } from "./types.js" */

export class ActionMenu {
  element = html("div", { class: "pz-chooser", role: "group", hidden: "" });
  /** @type {Option[]} */
  #options = [];

  /**
   * @param {import("./grid.js").Grid} grid
   * @param {boolean} leadsWithHigh for a lesson on the high ball
   * @param {(action: string) => void} act
   */
  constructor(grid, leadsWithHigh, act) {
    this.order = [...(leadsWithHigh ? ["high", "pass"] : ["pass", "high"]), "run", "step"];
    this.grid = grid;
    this.act = act;
    this.element.ariaLabel = gettext("Choose the action");
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    grid.element.append(this.element);
  }

  /** @param {Option[]} options */
  open(options) {
    const { order } = this;
    this.#options = options.toSorted((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
    const buttons = this.#options.map((option, index) => this.#button(option, index === 0));
    const [column, row] = locate(options[0].square);
    const first = Math.min(Math.max(column - 1, 0), 3);
    this.element.style.gridArea = `${row === 1 ? 3 : row} / ${first + 1} / span 1 / span 4`;
    this.element.replaceChildren(...buttons);
    this.element.hidden = false;
    buttons[0].focus();
  }

  /**
   * @param {Option} option
   * @param {boolean} isDefault
   */
  #button({ kind, actor, action }, isDefault) {
    /** @type {Record<string, string>} */
    const labels = {
      pass: gettext("Ground"),
      high: gettext("High"),
      run: gettext("%(name)s runs", { name: actor }),
      step: gettext("Step"),
    };
    const choice = button(labels[kind], () => {
      this.close();
      ignoreSecondTap();
      this.act(action);
    });
    choice.classList.toggle("button--primary", isDefault);
    return choice;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    if (key === "Escape") this.close();
    if (!key.startsWith("Arrow") || !(target instanceof Element)) return;
    event.preventDefault();
    const other = target.nextElementSibling ?? target.previousElementSibling;
    if (other instanceof HTMLElement) other.focus();
  }

  /**
   * What a second tap on the same square plays.
   * @param {string} square
   */
  defaultAt(square) {
    return this.#options[0]?.square === square ? this.#options[0].action : undefined;
  }

  close() {
    if (this.element.contains(document.activeElement)) {
      this.grid.buttons.get(this.#options[0].square)?.focus();
    }
    this.#options = [];
    this.element.hidden = true;
  }
}
