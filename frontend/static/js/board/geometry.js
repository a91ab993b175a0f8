/** Where squares and walls lie in the board's SVG, and which of them lies under a point. */

/**
 * @typedef {"blue" | "orange"} Side
 * @typedef {{x: number, y: number}} Point
 */

export const CELL = 82;
export const GAP = 18;
export const STEP = CELL + GAP;
export const SIZE = 9 * STEP - GAP;
export const SIDES = /** @type {const} */ (["blue", "orange"]);
export const FILES = "abcdefghi";

/** @param {string} move */
export const isWall = (move) => move.length === 3;

/** @param {Side} side */
export const otherSide = (side) => (side === "blue" ? "orange" : "blue");

/**
 * @param {number} ply counted from 1
 * @param {Side} first who made the first move
 */
export const moverOf = (ply, first) => (ply % 2 ? first : otherSide(first));

/** @param {string} wall the same centre, turned a quarter */
export const rotated = (wall) => wall.slice(0, 2) + (wall[2] === "h" ? "v" : "h");

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * The centre of a square or a wall.
 * @param {string} move
 * @param {boolean} flipped
 * @returns {Point}
 */
export function centreOf(move, flipped) {
  const offset = CELL / 2 + (isWall(move) ? STEP / 2 : 0);
  const x = FILES.indexOf(move[0]) * STEP + offset;
  const y = (Number(move[1]) - 1) * STEP + offset;
  return flipped ? { x: SIZE - x, y } : { x, y: SIZE - y };
}

/**
 * The square nearest a point or, given an orientation, the nearest wall.
 * @param {Point} point
 * @param {boolean} flipped
 * @param {string} [orientation] "h" or "v"
 */
export function moveAt({ x, y }, flipped, orientation = "") {
  const offset = CELL / 2 + (orientation ? STEP / 2 : 0);
  /** @param {number} distance */
  const index = (distance) => clamp(Math.round((distance - offset) / STEP), 0, orientation ? 7 : 8);
  const [file, rank] = (flipped ? [SIZE - x, y] : [x, SIZE - y]).map(index);
  return `${FILES[file]}${rank + 1}${orientation}`;
}

/**
 * The neighbouring square or wall in a direction of the screen, stopping at the edge.
 * @param {string} move
 * @param {Point} direction
 * @param {boolean} flipped
 */
export function shifted(move, direction, flipped) {
  const { x, y } = centreOf(move, flipped);
  return moveAt({ x: x + direction.x * STEP, y: y + direction.y * STEP }, flipped, move[2]);
}
