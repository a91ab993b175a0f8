/** The list of moves, in numbered pairs. */

import { html } from "../lib/dom.js";

/**
 * @param {HTMLElement} list an `ol.moves`
 * @param {readonly string[]} moves
 * @param {number} shown how many of them are on the board
 * @param {(shown: number) => void} onChoose
 */
export function drawMoveList(list, moves, shown, onChoose) {
  if (list.dataset.moves !== moves.join()) {
    list.dataset.moves = moves.join();
    const cells = moves.map((move, ply) => {
      // The arrow keys walk the moves, so Tab need not stop at each of them.
      const cell = html("button", { type: "button", class: "moves__move", tabindex: -1 }, move);
      cell.addEventListener("click", () => onChoose(ply + 1));
      return cell;
    });
    const blues = cells.filter((_, ply) => ply % 2 === 0);
    list.replaceChildren(
      ...blues.map((_, row) => html("li", {}, ...cells.slice(2 * row, 2 * row + 2))),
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
