/** The chart of winning chances. The slider that lies over it does the pointing and the speaking. */

import { find, html } from "../lib/dom.js";
import { GLYPHS } from "./text.js";

/**
 * A place on the chart, far enough from its edges for a mark to fit.
 * @param {number} percent
 */
function inside(percent) {
  return `clamp(0.5rem, ${percent}%, 100% - 0.5rem)`;
}

/**
 * Blue's chance rises from the bottom, and Orange has the rest.
 * @param {import("./api.js").Review} review
 * @param {number} length of the game, which a review under way has not reached
 */
export function drawChart({ positions, marks, turning_point }, length) {
  /** @param {number} ply */
  const across = (ply) => (100 * ply) / Math.max(length, 1);
  const line = positions.map(({ blue }, ply) => `${across(ply)},${100 - blue}`).join(" ");
  const end = across(Math.max(positions.length - 1, 0));
  find(".chart__line").setAttribute("points", line);
  find(".chart__blue").setAttribute("points", `0,100 ${line} ${end},100`);
  find(".chart__orange").setAttribute("points", `0,0 ${line} ${end},0`);
  const dots = marks.map(({ ply, grade }) => {
    const dot = html("span", { class: `chart__mark grade--${grade}` }, GLYPHS[grade]);
    dot.style.left = inside(across(ply));
    dot.style.top = inside(100 - positions[ply].blue);
    return dot;
  });
  find(".chart__marks").replaceChildren(...dots);
  const flag = find(".chart__turning");
  flag.hidden = turning_point === null;
  flag.style.left = inside(across(turning_point ?? 0));
}

/**
 * @param {number} ply
 * @param {number} length
 */
export function drawCursor(ply, length) {
  find(".chart__cursor").style.left = `${(100 * ply) / Math.max(length, 1)}%`;
}
