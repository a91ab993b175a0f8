/** A move typed in notation, which goes the same way as one made on the board, or a typed command. */

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/notices.js";
import { isWall } from "./geometry.js";
import { isShortcut } from "./keyboard.js";
import { runCommand } from "./read-aloud.js";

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
    if (runTyped(board, typed)) field.value = "";
    else field.select();
  });
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") find(".board__canvas").focus({ preventScroll: true });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || !isShortcut(event)) return;
    event.preventDefault();
    field.focus();
  });
}

/**
 * @param {import("./board.js").Board} board
 * @param {string} typed
 * @returns {boolean} whether it was carried out
 */
function runTyped(board, typed) {
  const move = typed.replace(/\s/g, "").replace(/^([hv])([a-h][1-8])$/, "$2$1");
  if (!/^([a-i][1-9]|[a-h][1-8][hv])$/.test(move)) {
    if (typed && runCommand(typed)) return true;
    toast(gettext("A move is a square such as e2 or a wall such as e3h. Type ? for help."));
    return false;
  }
  if (board.state.legal) return isWall(move) ? board.placeWall(move) : board.movePawn(move, true);
  toast(board.state.whyNoMove || gettext("You have no move to make now."));
  return false;
}
