/**
 * A defender's reactions as squares: what his card says, from where he stands. Who is in his way
 * and what would become of the ball are left for the player to work out.
 */

import { gettext } from "../lib/i18n.js";
import { blocksOf, DIRECTIONS, locate, nameAt, SIZE, squaresOf } from "./geometry.js";
import { passWords } from "./text.js";

/** @import { Area, Scene, Teams, Then, When } from "./types.js" */
/**
 * @typedef {[first: string, last: string]} Block
 * @typedef {{label: string, blocks: Block[]}} Trigger
 *
 * @typedef {object} Plan
 * @property {number} number as on the card
 * @property {string} start
 * @property {Trigger[]} triggers
 * @property {string[]} ends the squares that he heads for, one of them at a time
 * @property {Block | null} reach where he can cut a lane
 */

/**
 * Empty for anyone but a defender. Used reactions are left out.
 * @param {Teams} teams
 * @param {Scene} scene
 * @param {string} name
 * @returns {Plan[]}
 */
export function plansOf({ defenders = [] }, scene, name) {
  const start = scene.defenders[name];
  const reactions = defenders.find((defender) => defender.name === name)?.reactions ?? [];
  const plans = reactions.map(({ when, then }, index) => ({
    number: index + 1,
    start,
    triggers: triggersOf(when, scene),
    ends: endsOf(then, start, when, scene).filter((square) => square && square !== start),
    reach: then.cut ? around(start, then.cut) : null,
  }));
  return plans.filter((_, index) => !scene.used[name]?.includes(index));
}

/**
 * @param {When} when
 * @param {Scene} scene
 * @returns {Trigger[]}
 */
function triggersOf(when, { attackers }) {
  const pass = passWords(when);
  /** @type {(label: string, name?: string, area?: Area) => Trigger[]} */
  const end = (label, name, area) => {
    const square = name && attackers[name];
    if (area) return [{ label, blocks: blocksOf(area) }];
    return square ? [{ label, blocks: [[square, square]] }] : [];
  };
  const { passer, receiver, from, to } = when;
  if (!passer && !receiver && !from && !to) {
    return [{ label: when.ball ? pass : gettext("Any pass"), blocks: blocksOf({}) }];
  }
  const by = passer ? gettext("by %(name)s", { name: passer }) : "";
  const toWhom = receiver ? gettext("to %(name)s", { name: receiver }) : "";
  /** @type {(...words: (string | undefined)[]) => string} */
  const label = (...words) => [pass, ...words].filter(Boolean).join(" ");
  return [
    ...end(label(by, from && gettext("from here")), passer, from),
    ...end(label(toWhom, to && gettext("into here")), receiver, to),
  ];
}

/**
 * @param {Then} then
 * @param {string} start
 * @param {When} when
 * @param {Scene} scene
 */
function endsOf({ move, shift, squares = 1, press }, start, when, { attackers }) {
  const [column, row] = locate(start);
  /** @type {(across: number, down: number) => string} */
  const beside = (across, down) => (row + down > 0 ? nameAt(column + across, row + down) : "");
  if (move) return [move];
  if (shift) {
    const [across, down] = DIRECTIONS[shift];
    const way = Array.from({ length: squares }, (_, n) => beside(across * (n + 1), down * (n + 1)));
    return way.filter(Boolean).slice(-1);
  }
  if (!press) return [];
  const [name, area] = press === "passer" ? [when.passer, when.from] : [when.receiver, when.to];
  const places = name && attackers[name] ? [attackers[name]] : squaresOf(area ?? {});
  const steps = places
    .map(locate)
    .map(([x, y]) => beside(Math.sign(x - column), Math.sign(y - row)));
  return [...new Set(steps)];
}

/**
 * @param {string} square
 * @param {number} reach
 * @returns {Block}
 */
function around(square, reach) {
  const [column, row] = locate(square);
  return [
    nameAt(Math.max(column - reach, 0), Math.max(row - reach, 1)),
    nameAt(Math.min(column + reach, SIZE - 1), Math.min(row + reach, SIZE)),
  ];
}

/** @param {Block} block */
const blockWords = ([first, last]) =>
  first === last ? first : gettext("%(first)s to %(last)s", { first, last });

/**
 * What is drawn, for a screen reader.
 * @param {Plan} plan
 */
export function planWords({ number, triggers, ends, reach }) {
  const list = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });
  const squares = reach ? blockWords(reach) : list.format(ends);
  const parts = [
    gettext("Reaction %(number)s", { number }),
    ...triggers.map(({ label, blocks }) => `${label}: ${list.format(blocks.map(blockWords))}`),
    reach && gettext("Reaches %(squares)s", { squares }),
    ends.length && gettext("Heads for %(squares)s", { squares }),
  ];
  return `${parts.filter(Boolean).join(". ")}.`;
}

/**
 * What is drawn on one square.
 * @param {Plan} plan
 * @param {string} square
 */
export function squareWords({ number, start, triggers, ends, reach }, square) {
  const [column, row] = locate(square);
  /** @param {Block} block */
  const covers = (block) => {
    const [[left, top], [right, bottom]] = block.map(locate);
    return left <= column && column <= right && top <= row && row <= bottom;
  };
  const parts = triggers.filter(({ blocks }) => blocks.some(covers)).map(({ label }) => label);
  const isEnd = ends.includes(square) || (reach && covers(reach) && square !== start);
  if (isEnd) parts.push(gettext("The defender may come here"));
  return parts.map((words) => `${gettext("Reaction %(number)s", { number })}: ${words}`);
}
