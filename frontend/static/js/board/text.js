/** The board's things, in the player's language. */

import { gettext } from "../lib/i18n.js";
import { isWall } from "./geometry.js";

/** @import { Side } from "./geometry.js" */

/** @param {Side} side */
export const sideName = (side) => (side === "blue" ? gettext("Blue") : gettext("Orange"));

/** @param {string} portrait */
export const portraitName = (portrait) =>
  portrait === "messi" ? gettext("Messi") : gettext("Ronaldo");

/** @param {string} reason the server's code for an illegal wall */
export function wallFault(reason) {
  /** @type {Record<string, string>} */
  const sentences = {
    overlaps: gettext("Overlaps a wall"),
    crosses: gettext("Crosses a wall"),
    seals_blue: gettext("Seals in Blue"),
    seals_orange: gettext("Seals in Orange"),
    seals_both: gettext("Seals in Blue and Orange"),
  };
  return sentences[reason] ?? gettext("Not allowed");
}

/** @param {string} wall */
export function wallName(wall) {
  const square = wall.slice(0, 2);
  return wall[2] === "h"
    ? gettext("horizontal wall at %(square)s", { square })
    : gettext("vertical wall at %(square)s", { square });
}

/**
 * @param {Side} side
 * @param {string} move
 */
export function describeMove(side, move) {
  return isWall(move)
    ? gettext("%(side)s places a %(wall)s.", { side: sideName(side), wall: wallName(move) })
    : gettext("%(side)s moves to %(square)s.", { side: sideName(side), square: move });
}

/** @param {number} change in a rating, shown as "+7" or "−7" */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);
