/** Draws an exercise: the board and its marks, both sides, the coach's words and the buttons. */

import { wallShape } from "../board/drawing.js";
import { CELL, centreOf, isWall, SIDES } from "../board/geometry.js";
import { squareShape } from "../board/pitch.js";
import { drawPlayerBar } from "../board/player-bar.js";
import { positionAfter, setupOf } from "../board/position.js";
import { find, showCases, svg } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { overlayOf, ownMistake } from "../review/overlay.js";
import { legalMoves } from "../review/position-cache.js";
import { routeLength } from "../review/text.js";

/** @import { Exercise, Hint, Turn } from "./api.js" */
/**
 * @typedef {object} Scene
 * @property {"asking" | "waiting" | "wrong" | "solved"} phase
 * @property {string[]} line the moves on the board, from the exercise's position
 * @property {Turn} [turn] what is known of the position after them
 * @property {Hint | null} [hint]
 */

/**
 * @param {import("../board/board.js").Board} board
 * @param {Exercise} exercise
 * @param {Scene} scene
 */
export function drawScene(board, exercise, { phase, line, turn, hint }) {
  const { names, portraits, flipped, played } = exercise;
  const [setup, moves] = [setupOf(exercise.start), [...exercise.moves, ...line]];
  const isAsking = phase === "asking";
  const routes = isAsking ? undefined : turn?.routes;
  const position = positionAfter(moves, setup);
  board.show({
    moves,
    legal: isAsking ? legalMoves(turn ?? null) : null,
    overlay: () => [
      ...overlayOf({ setup, moves, routes })(flipped),
      ...(isAsking && played ? [ownMistake(position, played, flipped)] : []),
      ...(isAsking && hint ? hintShapes(hint, flipped) : []),
    ],
  });
  for (const side of SIDES) {
    const toMove = side === position.turn && (isAsking || phase === "waiting");
    const status = routes && routeLength(routes[side]);
    const view = { side, toMove, status, name: names[side], portrait: portraits[side] };
    drawPlayerBar({ ...view, wallsLeft: position.wallsLeft[side] }, flipped);
  }
  /** @type {Record<string, boolean>} */
  const shown = { [phase]: true, asking: isAsking || phase === "waiting" };
  shown.unsolved = phase !== "solved";
  showCases(shown);
  find("#hint").ariaDisabled = String(!isAsking);
}

/**
 * @param {Hint} hint
 * @param {boolean} flipped
 */
function hintShapes({ area, move }, flipped) {
  if (move) return [(isWall(move) ? wallShape : squareShape)(move, flipped, "outline")];
  if (!area) return [];
  const [one, other] = area.map((square) => centreOf(square, flipped));
  const [x, y] = [Math.min(one.x, other.x) - CELL / 2, Math.min(one.y, other.y) - CELL / 2];
  const [width, height] = [Math.abs(one.x - other.x) + CELL, Math.abs(one.y - other.y) + CELL];
  return [svg("rect", { class: "outline outline--area", x, y, width, height, rx: 12 })];
}

/**
 * @param {string} says
 * @param {{more?: string, mood?: "done" | "wrong" | ""}} [manner]
 */
export function say(says, { more = "", mood = "" } = {}) {
  find(".coach").dataset.mood = mood;
  find("#coach-says").textContent = says;
  find("#coach-how").textContent = more;
  announce(`${says} ${more}`);
}

/** @param {string} sentence it is shown under the coach's words, which stay */
export function addNote(sentence) {
  if (find("#coach-how").textContent !== sentence) announce(sentence);
  find("#coach-how").textContent = sentence;
}
