/** The list of moves, in numbered pairs. */

import { html } from "../lib/dom.js";

/**
 * @param {HTMLElement} list an `ol.moves`
 * @param {readonly string[]} moves
 * @param {import("./geometry.js").Side} first
 * @param {number} shown how many of them are on the board
 * @param {(shown: number) => void} onChoose
 */
export function drawMoveList(list, moves, first, shown, onChoose) {
  if (list.dataset.moves !== moves.join()) {
    list.dataset.moves = moves.join();
    const cells = moves.map((move, ply) => {
      // The arrow keys walk the moves, so Tab need not stop at each of them.
      const cell = html("button", { type: "button", class: "moves__move", tabindex: -1 }, move);
      cell.addEventListener("click", () => onChoose(ply + 1));
      return cell;
    });
    // Blue's move leads each pair, so a game that Orange begins opens with a gap.
    const gap = html("span", { class: "moves__gap", "aria-hidden": "true" }, "…");
    const places = first === "orange" && cells.length ? [gap, ...cells] : cells;
    const blues = places.filter((_, ply) => ply % 2 === 0);
    list.replaceChildren(
      ...blues.map((_, row) => html("li", {}, ...places.slice(2 * row, 2 * row + 2))),
    );
  }
  const current = list.querySelectorAll(".moves__move")[shown - 1];
  if (current?.hasAttribute("aria-current")) return;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (!(current instanceof HTMLElement)) return list.scrollTo(0, 0);
  current.setAttribute("aria-current", "step");
  // Not scrollIntoView, which would scroll the page away from the board too.
  const { offsetLeft, offsetTop } = current;
  list.scrollTo(offsetLeft - list.clientWidth / 2, offsetTop - list.clientHeight / 2);
}
