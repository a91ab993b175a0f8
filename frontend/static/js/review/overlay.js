/** What a review draws on the board: both routes, Master's move, and the mark of a mistake. */

import { wallShape } from "../board/drawing.js";
import { centreOf, isWall, SIDES } from "../board/geometry.js";
import { sideShape } from "../board/pitch.js";
import { positionAfter } from "../board/position.js";
import { svg } from "../lib/dom.js";
import { GLYPHS } from "./text.js";

/** @import { Side } from "../board/geometry.js" */
/** @import { Position, Setup } from "../board/position.js" */

// Routes run to either side of the squares' centres, so that both show where they share a way.
const LANES = { blue: -15, orange: 15 };
const BEADS = [1 / 3, 2 / 3, 1];

/**
 * @param {object} shown
 * @param {Setup} shown.setup
 * @param {readonly string[]} shown.moves
 * @param {Record<Side, string[]>} [shown.routes]
 * @param {import("./api.js").Mark} [shown.mark] of the last move
 * @param {string | null} [shown.next] what Master would play now
 * @returns {(flipped: boolean) => SVGElement[]}
 */
export function overlayOf({ setup, moves, routes, mark, next }) {
  return (flipped) => [
    ...(routes ? SIDES.map((side) => route(side, routes[side], flipped)) : []),
    ...(next ? [advice(positionAfter(moves, setup), next, flipped)] : []),
    ...(mark ? [advice(positionAfter(moves.slice(0, -1), setup), mark.better, flipped)] : []),
    ...(mark ? [badge(moves[mark.ply - 1], mark.grade, flipped)] : []),
  ];
}

/**
 * A trail of the side's own shape: a line would pass for a wall.
 * @param {Side} side
 * @param {string[]} squares
 * @param {boolean} flipped
 */
function route(side, squares, flipped) {
  const points = squares.map((square) => centreOf(square, flipped));
  const beads = points.slice(1).flatMap((to, index) => {
    const from = points[index];
    return BEADS.map((share) => {
      const x = from.x + share * (to.x - from.x) + LANES[side];
      const y = from.y + share * (to.y - from.y) + LANES[side];
      return svg("g", { transform: `translate(${x} ${y})` }, sideShape(side, 11, "route__bead"));
    });
  });
  const attributes = { class: `route side--${side}`, "data-route": squares.join(" ") };
  return svg("g", attributes, ...beads.slice(1)); // The first would lie on the pawn.
}

/**
 * A starred wall, or an arrow from where the pawn stood.
 * @param {Position} position before it
 * @param {string} move
 * @param {boolean} flipped
 */
function advice({ pawns, turn }, move, flipped) {
  const to = centreOf(move, flipped);
  const shapes = isWall(move)
    ? [wallShape(move, flipped, "advice__wall"), glyph("★", to, "advice__star")]
    : [arrow(centreOf(pawns[turn], flipped), to)];
  return svg("g", { class: "advice", "data-advice": move }, ...shapes);
}

/**
 * The ghost of a move that was a mistake, on the board before it.
 * @param {Position} position
 * @param {string} move
 * @param {boolean} flipped
 */
export function ownMistake({ pawns, turn }, move, flipped) {
  const shape = isWall(move)
    ? wallShape(move, flipped, "advice__wall")
    : arrow(centreOf(pawns[turn], flipped), centreOf(move, flipped));
  return svg("g", { class: "advice advice--mistake" }, shape, badge(move, "mistake", flipped));
}

/**
 * @param {import("../board/geometry.js").Point} from
 * @param {import("../board/geometry.js").Point} to
 */
function arrow(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: "advice__arrow",
    d: `M30-11H${length - 22}V-31L${length + 24} 0L${length - 22} 31V11H30Z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}

/**
 * @param {string} move
 * @param {keyof typeof GLYPHS} grade
 * @param {boolean} flipped
 */
function badge(move, grade, flipped) {
  const { x, y } = centreOf(move, flipped);
  // Off a wall's centre, where the better wall may cross it; at a pawn's upper inner corner.
  const inward = x > centreOf("e5", flipped).x ? -1 : 1;
  const [dx, dy] = { h: [62, 0], v: [0, -62] }[move[2]] ?? [34 * inward, -34];
  return glyph(GLYPHS[grade], { x: x + dx, y: y + dy }, `verdict grade--${grade}`);
}

/**
 * @param {string} text
 * @param {import("../board/geometry.js").Point} at
 * @param {string} className
 */
function glyph(text, { x, y }, className) {
  const attributes = { class: `glyph ${className}`, transform: `translate(${x} ${y})` };
  return svg("g", attributes, svg("circle", { r: 25 }), svg("text", {}, text));
}
