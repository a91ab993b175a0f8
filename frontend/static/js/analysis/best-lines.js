/** Master's best moves, each with its chances and the line that it expects. */

import { moverOf } from "../board/geometry.js";
import { sideName } from "../board/text.js";
import { find, html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { chancesText, numbered, spoken, standing } from "../review/text.js";

/** @import { BestLine } from "../review/api.js" */

/**
 * @param {BestLine[] | null} lines null until they have come
 * @param {import("./analysis.js").Analysis} analysis
 * @param {(move: string) => void} onChoose
 */
export function drawBestLines(lines, { line, setup: { first } }, onChoose) {
  const list = find(".best-lines");
  const key = JSON.stringify([line, lines]);
  if (list.dataset.shown === key) return;
  list.dataset.shown = key;
  const mover = moverOf(line.length + 1, first);
  const rows = (lines ?? []).map((each) => {
    const [move, ...rest] = each.moves;
    // A proven loss is shown as the other side's win.
    const leader = each.blue >= 50 ? "blue" : "orange";
    const side = each.wins_in ? leader : mover;
    const row = html(
      "button",
      { type: "button", class: "best-lines__line" },
      html("b", {}, numbered([...line, move], line.length + 1, first)),
      html(
        "span",
        { class: `best-lines__chance side--${side}` },
        `${sideName(side)} ${chancesText(each, side)}`,
      ),
      html("span", { class: "muted truncate" }, rest.join(" ")),
    );
    row.addEventListener("click", () => onChoose(move));
    return row;
  });
  const note = lines ? gettext("The game is already over.") : gettext("Master is thinking…");
  list.replaceChildren(...(rows.length ? rows : [html("p", { class: "muted" }, note)]));
}

/** @param {BestLine[]} lines */
export function readBestLines(lines) {
  const each = lines.map((line) => `${spoken(line.moves[0])}: ${standing(line)}`);
  return each.length ? `${gettext("Master's best moves.")} ${each.join(" ")}` : "";
}
