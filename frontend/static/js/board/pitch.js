/** The part of the board that no move changes: turf, chalk, goals and coordinates. */

import { svg } from "../lib/dom.js";
import { CELL, centreOf, FILES, SIDES, SIZE } from "./geometry.js";

/** @import { Side } from "./geometry.js" */

const NET = 32;
const GOAL_RANK = { blue: 9, orange: 1 };

/**
 * A side's shape around the origin: a disc for Blue, a diamond for Orange.
 * @param {Side} side
 * @param {number} radius
 * @param {string} className
 */
export function sideShape(side, radius, className) {
  if (side === "blue") return svg("circle", { class: className, r: radius });
  const half = radius * 0.92;
  const box = { x: -half, y: -half, width: 2 * half, height: 2 * half, rx: radius / 5 };
  return svg("rect", { class: className, ...box, transform: "rotate(45)" });
}

/**
 * @param {string} square
 * @param {boolean} flipped
 * @param {string} className
 */
export function squareShape(square, flipped, className) {
  const { x, y } = centreOf(square, flipped);
  const box = { x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL, rx: 9 };
  return svg("rect", { class: className, ...box });
}

/** @param {boolean} flipped */
export function drawPitch(flipped) {
  const squares = [...FILES].flatMap((file) =>
    Array.from({ length: 9 }, (_, row) => {
      const turf = squareShape(`${file}${row + 1}`, flipped, `turf turf--${row % 2}`);
      turf.dataset.square = `${file}${row + 1}`;
      return turf;
    }),
  );
  const goals = SIDES.map((side) => goal(side, flipped));
  return [...squares, chalk(), ...goals, ...coordinates(flipped)];
}

/** The lines run through squares, never along a gap, where they could pass for walls. */
function chalk() {
  const middle = SIZE / 2;
  const lines = `M0 ${middle}H${SIZE} M${middle - 100} ${middle}a100 100 0 1 0 200 0a100 100 0 1 0-200 0
    M241 0V141H641V0 M381 141a75 75 0 0 0 120 0
    M241 ${SIZE}v-141H641v141 M381 ${SIZE - 141}a75 75 0 0 1 120 0`;
  return svg("path", { class: "chalk", d: lines });
}

/**
 * The row that a side runs for, in its colour and marked with its shape, and the net behind it.
 * @param {Side} side
 * @param {boolean} flipped
 */
function goal(side, flipped) {
  const row = [...FILES].map((file) => `${file}${GOAL_RANK[side]}`);
  const y = centreOf(row[0], flipped).y < SIZE / 2 ? 7 - NET : SIZE + 7;
  const mesh = Array.from({ length: 49 }, (_, at) => `M${at * 18} ${y}l18 18m0-18l-18 18`).join("");
  const marks = row.map((square) => {
    const { x, y } = centreOf(square, flipped);
    return svg("g", { transform: `translate(${x} ${y})` }, sideShape(side, 11, "goal__mark"));
  });
  return svg(
    "g",
    { class: `goal side--${side}` },
    svg("rect", { class: "goal__net", y, width: SIZE, height: 18, rx: 4 }),
    svg("path", { class: "goal__mesh", d: mesh }),
    ...row.map((square) => squareShape(square, flipped, "goal__square")),
    ...marks,
  );
}

/** @param {boolean} flipped */
function coordinates(flipped) {
  return [...FILES].flatMap((file, index) => {
    const { x, y } = centreOf(`${file}${index + 1}`, flipped);
    return [
      svg("text", { class: "coordinate", x: x + 29, y: SIZE - 7 }, file),
      svg("text", { class: "coordinate", x: 12, y: y - 19 }, String(index + 1)),
    ];
  });
}
