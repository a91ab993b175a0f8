/** A finished review at a glance: the turning point, each side's errors, and the marked moves. */

import { moverOf, SIDES } from "../board/geometry.js";
import { setupOf } from "../board/position.js";
import { sideName } from "../board/text.js";
import { button, find, findAll, html } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { GLYPHS, gradeName, numbered, PERCENT } from "./text.js";

/** @import { Mark, Review } from "./api.js" */

/**
 * @param {Review} review
 * @param {import("../archive/viewer.js").Game} game
 * @param {(plies: number[]) => void} visit goes to the next of these
 */
export function drawSummary(review, game, visit) {
  const { turning_point: ply, marks } = review;
  const { first } = setupOf(game.start);
  const words = turningPoint(review, game);
  const turning = ply === null ? html("p", {}, words) : button(words, () => visit([ply]));
  const rows = SIDES.map((side) => {
    const own = marks.filter((mark) => moverOf(mark.ply, first) === side);
    const name = html("b", { class: `truncate side--${side}` }, game.players[side].name);
    const counts = [tally(own, "mistake", visit), tally(own, "blunder", visit)];
    const group = { class: "summary__side", role: "group", "aria-label": sideName(side) };
    return html("div", group, name, ...counts, figures(review.summary?.[side]));
  });
  find(".summary").replaceChildren(turning, ...rows);
}

/**
 * @param {Review} review
 * @param {import("../archive/viewer.js").Game} game
 */
export function turningPoint({ turning_point: ply }, { start, moves }) {
  // From a set position, one side may have been in control all along.
  if (ply === null && start) return gettext("No turning point.");
  if (ply === null) return gettext("No turning point: neither side took control.");
  const { first } = setupOf(start);
  const gaps = { side: sideName(moverOf(ply, first)), move: numbered(moves, ply, first) };
  return gettext("Turning point: %(side)s's %(move)s", gaps);
}

/** @param {import("./api.js").Summary | undefined} summary */
function figures(summary) {
  const { accuracy = null, steps_per_wall: steps = null } = summary ?? {};
  const tenths = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 1 });
  const parts = [
    accuracy !== null && gettext("Accuracy: %(share)s", { share: PERCENT.format(accuracy / 100) }),
    steps !== null &&
      gettext("Steps gained for each wall: %(steps)s", { steps: tenths.format(steps) }),
  ];
  return html("p", { class: "summary__figures muted" }, parts.filter(Boolean).join(" · "));
}

/** @param {Mark[]} marks those of the moves in the list */
export function markMoves(marks) {
  const cells = findAll(".moves__move");
  for (const { ply, grade } of marks) {
    if (cells[ply - 1].childElementCount) continue;
    const named = { class: `glyph grade--${grade}`, role: "img", "aria-label": gradeName(grade) };
    cells[ply - 1].append(html("span", named, GLYPHS[grade]));
  }
}

/**
 * @param {Mark[]} marks
 * @param {Mark["grade"]} grade
 * @param {(plies: number[]) => void} visit
 */
function tally(marks, grade, visit) {
  const plies = marks.filter((mark) => mark.grade === grade).map((mark) => mark.ply);
  const words =
    grade === "blunder"
      ? ngettext("%(count)s blunder", "%(count)s blunders", plies.length)
      : ngettext("%(count)s mistake", "%(count)s mistakes", plies.length);
  if (!plies.length) return html("span", { class: "muted" }, words);
  const counted = button(words, () => visit(plies));
  counted.prepend(
    html("span", { class: `glyph grade--${grade}`, "aria-hidden": "true" }, GLYPHS[grade]),
  );
  return counted;
}
