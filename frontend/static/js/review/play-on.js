/** The dialog of review/_play_on.html. */

import { moverOf } from "../board/geometry.js";
import { sideName } from "../board/text.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { numbered } from "./text.js";

/**
 * @param {string[]} moves
 * @param {import("../board/position.js").Start | null} start
 */
export function drawPlayOn(moves, start) {
  const first = start?.turn ?? "blue";
  const side = sideName(moverOf(moves.length + 1, first));
  const gaps = { side, move: numbered(moves, moves.length, first) };
  find('#play-on [name="moves"]').setAttribute("value", moves.join(" "));
  find('#play-on [name="fen"]').setAttribute("value", start?.fen ?? "");
  find(".play-on__from").textContent = moves.length
    ? gettext("After %(move)s, with %(side)s to move.", gaps)
    : `${gettext("The starting position.")} ${gettext("%(side)s is to move.", gaps)}`;
}
