/** What stands where after a list of moves. The moves are trusted: this is not a rules check. */

import { isWall, moverOf } from "./geometry.js";

/** @import { Side } from "./geometry.js" */
/**
 * @typedef {object} Position
 * @property {Record<Side, string>} pawns
 * @property {Map<string, Side | "neutral">} walls
 * @property {Record<Side, number>} wallsLeft
 * @property {Side} turn
 * @property {string[]} last the last wall, or the last pawn move's two squares
 *
 * @typedef {object} Setup what stands where before the first move
 * @property {Record<Side, string>} pawns
 * @property {Record<string, Side | "neutral">} walls
 * @property {Record<Side, number>} wallsLeft
 * @property {Side} first
 *
 * @typedef {object} Start a set position, as the server gives it
 * @property {string} fen
 * @property {Record<Side, string>} pawns
 * @property {string[]} walls
 * @property {Record<Side, number>} walls_left
 * @property {Side} turn
 */

/** @type {Setup} */
export const KICK_OFF = {
  pawns: { blue: "e1", orange: "e9" },
  walls: {},
  wallsLeft: { blue: 10, orange: 10 },
  first: "blue",
};

/** @param {readonly string[]} walls those of a set position, which neither side has played */
export const neutral = (walls) =>
  Object.fromEntries(walls.map((wall) => [wall, /** @type {const} */ ("neutral")]));

/**
 * @param {Start | null} start
 * @returns {Setup}
 */
export function setupOf(start) {
  if (!start) return KICK_OFF;
  const walls = neutral(start.walls);
  return { pawns: start.pawns, walls, wallsLeft: start.walls_left, first: start.turn };
}

/**
 * @param {readonly string[]} moves
 * @param {Setup} setup
 * @returns {Position}
 */
export function positionAfter(moves, setup) {
  /** @type {Position} */
  const position = {
    pawns: { ...setup.pawns },
    walls: new Map(Object.entries(setup.walls)),
    wallsLeft: { ...setup.wallsLeft },
    turn: moverOf(moves.length + 1, setup.first),
    last: [],
  };
  moves.forEach((move, ply) => {
    const side = moverOf(ply + 1, setup.first);
    position.last = isWall(move) ? [move] : [position.pawns[side], move];
    if (isWall(move)) {
      position.walls.set(move, side);
      position.wallsLeft[side] -= 1;
    } else {
      position.pawns[side] = move;
    }
  });
  return position;
}
