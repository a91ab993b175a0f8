/** The bar of one side: who it is, its walls, and whether it is to move. */

import { find, findAll, html, update } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { SIDES } from "./geometry.js";
import { sideName } from "./text.js";

/**
 * @typedef {object} PlayerView
 * @property {import("./geometry.js").Side} side
 * @property {string} name
 * @property {string} portrait
 * @property {number} wallsLeft
 * @property {boolean} toMove
 * @property {string} [detail] beside the name, such as a rating
 * @property {string} [status] under the name; the side's name if there is none
 */

/**
 * @param {PlayerView} player
 * @param {boolean} flipped
 * @returns {HTMLElement} the board/_player.html at that side's edge
 */
export function drawPlayerBar(
  { side, name, portrait, wallsLeft, toMove, detail, status },
  flipped,
) {
  const bar = find((side === "blue") === flipped ? ".player--top" : ".player--bottom");
  update(bar.dataset, { side });
  bar.classList.toggle("side--blue", side === "blue");
  bar.classList.toggle("side--orange", side === "orange");
  bar.classList.toggle("player--to-move", toMove);
  const source = find(".board__canvas").dataset[portrait] ?? "";
  const image = find(".portrait", bar);
  if (image.getAttribute("src") !== source) image.setAttribute("src", source);
  drawName(find(".player__name", bar), name);
  update(find(".player__detail", bar), { textContent: detail ?? "" });
  update(find(".player__status", bar), { textContent: status || sideName(side) });
  const walls = find(".player__walls", bar);
  update(walls, { ariaLabel: ngettext("%(count)s wall left", "%(count)s walls left", wallsLeft) });
  update(find("b", walls), { textContent: String(wallsLeft) });
  findAll("i", walls).forEach((pip, index) => {
    pip.classList.toggle("spent", index >= wallsLeft);
  });
  return bar;
}

/**
 * A narrow bar shortens a name, but never the "(guest)" or "(Master)" that says whose it is.
 * @param {HTMLElement} element
 * @param {string} name
 */
function drawName(element, name) {
  if (element.childElementCount && element.textContent === name) return;
  const [start, mark = ""] = name.split(/( \([^()]{1,12}\))$/);
  element.replaceChildren(html("span", { class: "truncate" }, start), html("small", {}, mark));
}

/** The bars in words: who plays each side, what they are doing, and their clocks. */
export function readPlayers() {
  const bars = SIDES.flatMap((side) =>
    findAll(`.player[data-side="${side}"]`).map((bar) => {
      const text = (/** @type {string} */ part) => find(`.player__${part}`, bar).textContent ?? "";
      const clock = find(".player__clock", bar);
      const time = clock.hidden ? "" : (clock.getAttribute("aria-label") ?? "");
      const parts = new Set([sideName(side), text("name"), text("status"), time]);
      return `${[...parts].filter(Boolean).join(", ")}.`;
    }),
  );
  const hasClock = document.querySelector(".player__clock:not([hidden])");
  return [...bars, ...(hasClock ? [] : [gettext("There is no clock.")])].join(" ");
}
