/** Where the cards are a strip: the whole squad in one row, and every reaction in a line. */

import { find, html, svg } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { KEEPER } from "./cards.js";
import { drawFigure } from "./footballer.js";
import { thenWords, triggerWords } from "./text.js";

/** @import { Reaction, Scene, Teams } from "./types.js" */

export class Overview {
  /** @type {Map<string, HTMLElement>} */
  #players = new Map();
  /** @type {{name: string, index: number, line: HTMLElement}[]} */
  #reactions;

  /**
   * @param {HTMLElement} root
   * @param {Teams} teams
   * @param {(name: string) => void} choose
   */
  constructor(root, { attackers, defenders = [] }, choose) {
    for (const { name, badges } of attackers) {
      this.#players.set(name, player(name, "attacker", badges));
    }
    for (const { name } of defenders) this.#players.set(name, player(name, "defender"));
    this.#players.set(KEEPER, player(gettext("GK"), "keeper"));
    for (const [name, button] of this.#players) {
      button.addEventListener("click", () => choose(name));
    }
    find(".pz-squad", root).append(...this.#players.values());
    this.list = find("[data-reactions]", root);
    this.none = find("[data-no-reactions]", root);
    this.#reactions = defenders.flatMap(({ name, reactions = [] }) =>
      reactions.map((reaction, index) => ({ name, index, line: reactionLine(name, reaction) })),
    );
    for (const { name, line } of this.#reactions)
      line.addEventListener("click", () => choose(name));
  }

  /**
   * @param {Scene} scene
   * @param {Record<string, number[]>} armed
   */
  draw({ attackers, defenders, used }, armed) {
    for (const [name, button] of this.#players) {
      const isBenched = name !== KEEPER && !attackers[name] && !defenders[name];
      const isArmed = armed[name]?.length > 0;
      button.classList.toggle("is-benched", isBenched);
      button.classList.toggle("is-armed", isArmed);
      button.title = isBenched ? gettext("Bench") : isArmed ? gettext("May react now") : "";
    }
    const live = this.#reactions.filter(({ name, index }) => !used[name]?.includes(index));
    /** @type {HTMLElement[][]} */
    const [now, later] = [[], []];
    for (const { name, index, line } of live) {
      const isArmed = !!armed[name]?.includes(index);
      find(".pz-badge--now", line).hidden = !isArmed;
      line.classList.toggle("is-armed", isArmed);
      (isArmed ? now : later).push(line);
    }
    this.list.replaceChildren(...now, ...later);
    this.none.hidden = live.length > 0;
  }

  /** @param {string} chosen */
  show(chosen) {
    for (const [name, button] of this.#players)
      button.ariaCurrent = name === chosen ? "true" : null;
  }
}

/**
 * @param {string} name
 * @param {import("./footballer.js").Side} side
 * @param {string[]} [badges]
 */
function player(name, side, badges) {
  const frame = { viewBox: "-46 -50 92 66", "aria-hidden": "true" };
  return html(
    "button",
    { type: "button", class: `pz-squad__player pz-squad__player--${side}` },
    svg("svg", frame, drawFigure(name, side, badges)),
    html("span", {}, name),
  );
}

/**
 * @param {string} name
 * @param {Reaction} reaction
 */
function reactionLine(name, { when, then, once }) {
  const words = html("span", {}, html("span", { class: "pz-badge pz-badge--now" }, gettext("Now")));
  words.append(` ${triggerWords(when)} → `, html("b", {}, thenWords(then)), " ");
  if (once) words.append(html("span", { class: "pz-badge" }, gettext("Once")));
  return html("li", {}, html("strong", {}, name), words);
}
