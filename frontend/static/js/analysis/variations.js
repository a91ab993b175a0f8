/** The list of moves with its comments, and each variation set in below the move it replaces. */

import { moverOf } from "../board/geometry.js";
import { find, html } from "../lib/dom.js";
import { numbered } from "../review/text.js";

/** @import { Side } from "../board/geometry.js" */
/** @import { Analysis } from "./analysis.js" */
/** @import { Variation } from "./tree.js" */

/**
 * @param {(line: string[]) => void} onChoose
 * @returns {(analysis: Analysis) => void} draws it
 */
export function variationList(onChoose) {
  const list = find(".tree");
  /** @type {Variation | null} */
  let drawn = null;
  /** @type {Map<string, HTMLElement>} by the moves that lead to each */
  const cells = new Map();

  /**
   * @param {Variation} variation
   * @param {string[]} before
   * @param {Side} first
   * @returns {HTMLElement[]}
   */
  function elementsOf({ moves, notes }, before, first) {
    const all = [...before, ...moves];
    const elements = moves.flatMap((move, index) => {
      const line = all.slice(0, before.length + index + 1);
      const { mark = "", comment, variations = [] } = notes[index + 1] ?? {};
      const isInterrupted = notes[index]?.comment || notes[index]?.variations.length;
      const isNumbered = !index || isInterrupted || moverOf(line.length, first) === "blue";
      const name = (isNumbered ? numbered(line, line.length, first) : move) + mark;
      // The arrow keys walk the moves, so Tab need not stop at each of them.
      const cell = html("button", { type: "button", class: "moves__move", tabindex: -1 }, name);
      cell.addEventListener("click", () => onChoose(line));
      cells.set(line.join(), cell);
      const others = variations.map((other) =>
        html("div", { class: "tree__variation" }, ...elementsOf(other, line.slice(0, -1), first)),
      );
      return [cell, ...commentOf(comment), ...others];
    });
    return [...commentOf(notes[0]?.comment), ...elements];
  }

  return ({ record, line, setup }) => {
    if (record !== drawn) {
      cells.clear();
      list.replaceChildren(...elementsOf(record, [], setup.first));
      drawn = record;
    }
    const current = cells.get(line.join());
    if (current?.hasAttribute("aria-current")) return;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    // Not scrollIntoView, which would scroll the page away from the board too.
    list.scrollTo(0, current ? current.offsetTop - list.clientHeight / 4 : 0);
  };
}

/** @param {string} [comment] */
const commentOf = (comment) => (comment ? [html("span", { class: "tree__comment" }, comment)] : []);
