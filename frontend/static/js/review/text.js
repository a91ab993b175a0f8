/** A review, in the player's language. */

import { isWall, moverOf, SIDES } from "../board/geometry.js";
import { sideName, wallName } from "../board/text.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** @import { Side } from "../board/geometry.js" */
/** @import { Appraisal, Review } from "./api.js" */
/** @typedef {(move: string) => string} Naming */

export const GLYPHS = { mistake: "?", blunder: "??" };
export const PERCENT = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });

/** @type {Naming} */
export const written = (move) => move;
/** @type {Naming} */
export const spoken = (move) => (isWall(move) ? wallName(move) : move);

/** @param {import("./api.js").Mark["grade"]} grade */
export const gradeName = (grade) => (grade === "blunder" ? gettext("Blunder") : gettext("Mistake"));

/**
 * As in the move list: "12. e4" for Blue's move and "12… e6" for Orange's.
 * @param {readonly string[]} moves
 * @param {number} ply
 * @param {Side} first
 */
export function numbered(moves, ply, first) {
  const pair = Math.ceil((ply + SIDES.indexOf(first)) / 2);
  return `${pair}${moverOf(ply, first) === "blue" ? "." : "…"}\u00a0${moves[ply - 1]}`;
}

/**
 * @param {Appraisal} appraisal
 * @param {Side} side
 */
const chanceOf = ({ blue }, side) => (side === "blue" ? blue : 100 - blue);

/**
 * @param {Appraisal} appraisal
 * @param {Side} side
 */
const percentOf = (appraisal, side) => PERCENT.format(chanceOf(appraisal, side) / 100);

/**
 * For a side's bar.
 * @param {Appraisal | null} appraisal
 * @param {Side} side
 */
export function chancesText(appraisal, side) {
  if (!appraisal?.best) return "";
  const { wins_in: count } = appraisal;
  const isWinner = count && chanceOf(appraisal, side);
  return isWinner ? gettext("wins in %(count)s", { count }) : percentOf(appraisal, side);
}

/** @param {Appraisal} appraisal */
export function standing(appraisal) {
  const leader = appraisal.blue >= 50 ? "blue" : "orange";
  const { wins_in: count, best } = appraisal;
  const side = sideName(leader);
  if (count === 0) return gettext("%(side)s has reached the far row.", { side });
  if (count) return gettext("%(side)s wins in %(count)s.", { side, count });
  if (!best) return gettext("The game reached 1,000 moves.");
  const chance = percentOf(appraisal, leader);
  return gettext("%(side)s's chances are %(chance)s.", { side, chance });
}

/**
 * Master's judgement of a move of the game, how things stand after it, and any mark's reason.
 * @param {Review} review
 * @param {readonly string[]} moves
 * @param {number} ply
 * @param {Side} first
 * @param {Naming} name
 * @returns {string[]}
 */
export function commentOnMove(
  { positions, marks, turning_point, summary },
  moves,
  ply,
  first,
  name,
) {
  const [before, after] = [positions[ply - 1], positions[ply]];
  if (!after) return ["", ""];
  const turning = ply === turning_point ? gettext("The turning point.") : "";
  const mark = marks.find((each) => each.ply === ply);
  if (!mark) {
    const agrees = before?.best === moves[ply - 1] && ply > 0;
    const wall = summary?.[moverOf(ply, first)].walls.find((each) => each.ply === ply);
    const judgement = turning || (agrees ? gettext("Master's choice.") : "");
    return [judgement, wall ? `${wallGain(wall.steps)} ${standing(after)}` : standing(after)];
  }
  const better = { move: name(mark.better) };
  const judgement =
    mark.grade === "blunder"
      ? gettext("Blunder. Better: %(move)s.", better)
      : gettext("Mistake. Better: %(move)s.", better);
  return [`${judgement} ${turning}`.trim(), cost(before, after, moverOf(ply, first)), mark.reason];
}

/** @param {number} steps */
function wallGain(steps) {
  if (steps === 0) return gettext("This wall gains no steps.");
  return steps > 0
    ? ngettext("This wall gains %(count)s step.", "This wall gains %(count)s steps.", steps)
    : ngettext("This wall loses %(count)s step.", "This wall loses %(count)s steps.", -steps);
}

/**
 * @param {Appraisal} before
 * @param {Appraisal} after
 * @param {Side} mover
 */
function cost(before, after, mover) {
  const side = sideName(mover);
  const gaps = { side, from: percentOf(before, mover), to: percentOf(after, mover) };
  const fall = before.wins_in
    ? gettext("%(side)s had a win in %(count)s.", { side, count: before.wins_in })
    : gettext("%(side)s's chances fall from %(from)s to %(to)s.", gaps);
  return before.wins_in || after.wins_in ? `${fall} ${standing(after)}` : fall;
}

/**
 * @param {Appraisal | null} appraisal of a tried line
 * @param {Naming} name
 */
export function commentOnTry(appraisal, name) {
  if (!appraisal) return [gettext("Master is thinking…"), ""];
  const advice = appraisal.best && { move: name(appraisal.best) };
  return [advice ? gettext("Master would play: %(move)s.", advice) : "", standing(appraisal)];
}

/** @param {string[]} route */
export const routeLength = (route) =>
  ngettext("%(count)s step", "%(count)s steps", route.length - 1);

/** @param {Record<Side, string[]>} routes */
export function readRoutes(routes) {
  return SIDES.map((side) =>
    gettext("%(side)s's shortest route, %(steps)s: %(squares)s.", {
      side: sideName(side),
      steps: routeLength(routes[side]),
      squares: routes[side].join(", "),
    }),
  ).join(" ");
}
