/** A move typed in notation, which goes the same way as one made on the board. */

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/notices.js";
import { isWall } from "./geometry.js";

/**
 * @param {import("./board.js").Board} board
 * @param {HTMLElement} form a board/_typed_move.html
 */
export function listenToTypedMoves(board, form) {
  /** @type {HTMLInputElement} */
  const field = find("input", form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = field.value.trim().toLowerCase();
    const move = typed.replace(/^([hv])([a-h][1-8])$/, "$2$1");
    if (!/^([a-i][1-9]|[a-h][1-8][hv])$/.test(move)) {
      toast(gettext("A move is a square such as e2 or a wall such as e3h."));
    } else if (!board.state.legal) {
      toast(gettext("It is not your turn."));
    } else if (isWall(move) ? board.placeWall(move) : board.movePawn(move, true)) {
      field.value = "";
    }
    field.select();
  });
}
