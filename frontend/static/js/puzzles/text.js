/** A puzzle's data in words, for the cards and the editor's menus. */

import { gettext, ngettext } from "../lib/i18n.js";

/** @import { Area, Then, When } from "./types.js" */

/** @returns {Record<string, string>} */
export const laneNames = () => ({
  left: gettext("Left wing"),
  center: gettext("Center"),
  right: gettext("Right wing"),
});

/** @returns {Record<string, string>} */
export const thirdNames = () => ({
  defense: gettext("Defense"),
  midfield: gettext("Midfield"),
  offense: gettext("Offense"),
});

/** @returns {Record<string, string>} */
export const directionNames = () => ({
  "forward-left": gettext("forward-left"),
  forward: gettext("forward"),
  "forward-right": gettext("forward-right"),
  left: gettext("left"),
  right: gettext("right"),
  "backward-left": gettext("backward-left"),
  backward: gettext("backward"),
  "backward-right": gettext("backward-right"),
});

/**
 * The file's directions are the attackers', so a defender who goes "backward" leaves his goal.
 * @returns {Record<string, string>}
 */
export const shiftNames = () => ({
  backward: gettext("steps up, away from goal"),
  "backward-left": gettext("steps up and left, away from goal"),
  "backward-right": gettext("steps up and right, away from goal"),
  left: gettext("slides left"),
  right: gettext("slides right"),
  forward: gettext("drops back, toward goal"),
  "forward-left": gettext("drops back and left, toward goal"),
  "forward-right": gettext("drops back and right, toward goal"),
});

/** @returns {Record<string, string>} */
export const badgeNames = () => ({
  finisher: gettext("Finisher"),
  header: gettext("Header"),
  high_pass: gettext("High pass"),
  high_receive: gettext("High receive"),
  step: gettext("Step"),
});

/**
 * "" when all are chosen: they then narrow nothing.
 * @param {Record<string, string>} names
 * @param {string[]} [chosen]
 */
function either(names, chosen) {
  const [one, other, third] = Object.keys(names)
    .filter((key) => chosen?.includes(key))
    .map((key) => names[key]);
  if (!one || third) return "";
  return other ? gettext("%(one)s or %(other)s", { one, other }) : one;
}

/**
 * One place, as in "Center of Defense or Midfield".
 * @param {Area} area
 */
export function areaWords({ lanes = [], thirds }) {
  const [across, along] = [either(laneNames(), lanes), either(thirdNames(), thirds)];
  if (!across || !along) return across || along || gettext("Anywhere");
  const values = { lane: across, thirds: along };
  if (lanes.length === 1) return gettext("%(lane)s of %(thirds)s", values);
  if (!lanes.includes("right")) return gettext("Left and center of %(thirds)s", values);
  if (!lanes.includes("left")) return gettext("Center and right of %(thirds)s", values);
  return gettext("Both wings of %(thirds)s", values);
}

/** @param {Record<string, number>} ranges */
export function rangeWords(ranges) {
  const names = directionNames();
  return Object.entries(ranges)
    .map(([direction, range]) => `${names[direction]} ${range}`)
    .join(", ");
}

/** @param {When} when */
export function whenWords(when) {
  const name = when.passer ?? gettext("anyone");
  const openings = {
    any: gettext("When %(name)s passes", { name }),
    ground: gettext("When %(name)s passes on the ground", { name }),
    high: gettext("When %(name)s passes high", { name }),
  };
  return [openings[when.ball ?? "any"], ...passDetails(when)].join(" ");
}

/** @param {When} when */
function passDetails({ receiver, from, to }) {
  const details = [
    from && gettext("from %(area)s", { area: areaWords(from) }),
    receiver && gettext("to %(name)s", { name: receiver }),
    to && gettext("into %(area)s", { area: areaWords(to) }),
  ];
  return details.filter(Boolean);
}

/** @param {When} when */
export function passWords({ ball }) {
  if (ball === "ground") return gettext("Ground pass");
  return ball === "high" ? gettext("High pass") : gettext("Pass");
}

/**
 * Shorter than `whenWords`, for a list.
 * @param {When} when
 */
export function triggerWords(when) {
  const by = when.passer && gettext("by %(name)s", { name: when.passer });
  const details = [by, ...passDetails(when)].filter(Boolean);
  return details.length || when.ball
    ? [passWords(when), ...details].join(" ")
    : gettext("Any pass");
}

/** @param {Then} then */
export function thenWords({ move, shift, squares = 1, press, cut = 1 }) {
  if (move !== undefined) return gettext("moves to %(square)s", { square: move });
  if (shift) {
    const way = shiftNames()[shift];
    return squares === 1 ? way : gettext("%(way)s (%(squares)s squares)", { way, squares });
  }
  if (press === "passer") return gettext("presses the passer");
  if (press) return gettext("presses the receiver");
  return ngettext(
    "cuts the lane within %(count)s square",
    "cuts the lane within %(count)s squares",
    cut,
  );
}

/** @param {string[]} [covers] */
export function coverWords(covers = []) {
  if (!covers.length) return gettext("Covers no target");
  return gettext("Covers %(targets)s", { targets: covers.join(", ") });
}

/** @param {number} count */
export const moveWords = (count) => ngettext("%(count)s move", "%(count)s moves", count);
