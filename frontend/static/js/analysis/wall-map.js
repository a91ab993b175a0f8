/** What each legal wall would add to each side's route: on the board, and as a list. */

import { wallShape } from "../board/drawing.js";
import { centreOf, otherSide, SIDES } from "../board/geometry.js";
import { sideShape } from "../board/pitch.js";
import { wallName } from "../board/text.js";
import { find, html, svg } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";

/** @import { Side } from "../board/geometry.js" */
/** @import { WallEffects } from "../review/api.js" */

const RADIUS = 23;

/**
 * Two walls share each centre, so one orientation is shown at a time.
 * @param {WallEffects} effects
 * @param {string} orientation
 * @param {boolean} flipped
 */
export function wallMap(effects, orientation, flipped) {
  const walls = Object.keys(effects).filter((wall) => wall[2] === orientation);
  const badges = walls.map((wall) => {
    const { x, y } = centreOf(wall, flipped);
    const sides = SIDES.filter((side) => effects[wall][side]);
    const shapes = sides.map((side, index) => {
      const along = (2 * index + 1 - sides.length) * RADIUS;
      const at = orientation === "h" ? `${x + along} ${y}` : `${x} ${y + along}`;
      const steps = svg("text", {}, String(effects[wall][side]));
      const attributes = { class: `side--${side}`, transform: `translate(${at})` };
      return svg("g", attributes, sideShape(side, RADIUS, "wall-map__badge"), steps);
    });
    return svg("g", { "data-effect": wall }, ...shapes);
  });
  const ghosts = walls.map((wall) => wallShape(wall, flipped, "wall-map__wall"));
  return svg("g", { class: "wall-map" }, ...ghosts, ...badges);
}

/**
 * The best for the side to move come first.
 * @param {WallEffects | null} effects
 * @param {Side} mover
 */
export function drawWallList(effects, mover) {
  const list = find(".wall-list");
  const key = JSON.stringify([effects, mover]);
  if (list.dataset.shown === key) return;
  list.dataset.shown = key;
  /** @param {Record<Side, number>} steps */
  const gain = (steps) => steps[otherSide(mover)] - steps[mover];
  const walls = Object.entries(effects ?? {}).sort(([, a], [, b]) => gain(b) - gain(a));
  const items = walls.map(([wall, steps]) => {
    const gaps = { wall: wallName(wall), ...steps };
    return html("li", {}, gettext("%(wall)s: Blue +%(blue)s, Orange +%(orange)s", gaps));
  });
  list.replaceChildren(...items);
  find(".wall-list__count").textContent = effects ? readWallCount(effects) : "…";
}

/** @param {WallEffects} effects */
export function readWallCount(effects) {
  return ngettext(
    "%(count)s legal wall adds steps to a route.",
    "%(count)s legal walls add steps to a route.",
    Object.keys(effects).length,
  );
}
