/** A board put into sentences, for whoever cannot see it. Directions are those of the screen. */

import { gettext, ngettext } from "../lib/i18n.js";
import { centreOf, FILES, moverOf, SIDES, STEP } from "./geometry.js";
import { positionAfter } from "./position.js";
import { describeMove, sideName, wallFault, wallName } from "./text.js";

/** @import { BoardState } from "./board.js" */

const WALL_PLACES = 128;

/** @param {string[]} items */
const listed = (items) => new Intl.ListFormat(document.documentElement.lang).format(items);

/** @param {BoardState} state */
export function readPosition(state) {
  const { pawns, wallsLeft, walls, turn } = positionAfter(state.moves, state.setup);
  const sides = SIDES.map((side) => {
    const where = { side: sideName(side), square: pawns[side], row: side === "blue" ? 9 : 1 };
    const pawn = ngettext(
      "%(side)s is on %(square)s, heading for row %(row)s, with %(count)s wall left.",
      "%(side)s is on %(square)s, heading for row %(row)s, with %(count)s walls left.",
      wallsLeft[side],
      where,
    );
    return [pawn, ...wallsAround(state, pawns[side])].join(" ");
  });
  const count = ngettext("%(count)s wall stands.", "%(count)s walls stand.", walls.size);
  const next = state.legal ? [gettext("%(side)s is to move.", { side: sideName(turn) })] : [];
  return [...sides, count, ...next].join(" ");
}

/** @param {BoardState} state */
export function readWalls({ moves, setup }) {
  const walls = [...positionAfter(moves, setup).walls.keys()].sort();
  if (walls.length === 0) return gettext("No walls stand on the board.");
  /** @param {string} orientation */
  const lying = (orientation) =>
    listed(walls.filter((wall) => wall[2] === orientation).map((wall) => wall.slice(0, 2)));
  const [flat, upright] = [lying("h"), lying("v")];
  return [
    flat && gettext("Horizontal walls: %(squares)s.", { squares: flat }),
    upright && gettext("Vertical walls: %(squares)s.", { squares: upright }),
  ]
    .join(" ")
    .trim();
}

/** @param {BoardState} state */
export function readLegalMoves(state) {
  if (!state.legal) return gettext("You have no move to make now.");
  if (state.legal.isFree) return gettext("A pawn or a wall can be put anywhere.");
  const { pawnMoves, illegalWalls } = state.legal;
  const squares = listed(pawnMoves.map((square) => pawnMoveName(state, square)));
  const pawn = gettext("The pawn can go to %(squares)s.", { squares });
  if (!illegalWalls) return `${pawn} ${gettext("No walls left.")}`;
  const free = WALL_PLACES - Object.keys(illegalWalls).length;
  const places = ngettext(
    "A wall can go in %(count)s place.",
    "A wall can go in %(count)s places.",
    free,
  );
  const refused = [...new Set(Object.values(illegalWalls))].map((reason) => {
    const walls = Object.keys(illegalWalls).filter((wall) => illegalWalls[wall] === reason);
    return gettext("%(reason)s: %(walls)s.", {
      reason: wallFault(reason),
      walls: listed(walls.sort()),
    });
  });
  return [pawn, places, ...refused].join(" ");
}

/** @param {BoardState} state */
export function readLastMove({ moves, setup }) {
  const last = moves.at(-1);
  return last ? describeMove(moverOf(moves.length, setup.first), last) : gettext("No moves yet");
}

/**
 * @param {BoardState} state
 * @param {string} square
 */
export function readSquare(state, square) {
  const { pawns } = positionAfter(state.moves, state.setup);
  const side = SIDES.find((each) => pawns[each] === square);
  let name = `${square}.`;
  if (side) name = gettext("%(square)s, %(side)s's pawn.", { square, side: sideName(side) });
  if (state.legal?.pawnMoves.includes(square)) {
    name = gettext("%(square)s, a legal move.", { square });
  }
  return [name, ...wallsAround(state, square)].join(" ");
}

/**
 * @param {string} wall
 * @param {string} fault empty if it is legal
 */
export function readPreview(wall, fault) {
  const [file, row] = [wall[0], Number(wall[1])];
  const span = { file, row, nextFile: FILES[FILES.indexOf(file) + 1], nextRow: row + 1 };
  const flat = gettext(
    "Between rows %(row)s and %(nextRow)s, along %(file)s and %(nextFile)s.",
    span,
  );
  const upright = gettext(
    "Between %(file)s and %(nextFile)s, along rows %(row)s and %(nextRow)s.",
    span,
  );
  return `${wallName(wall)}. ${fault || gettext("Allowed")}. ${wall[2] === "h" ? flat : upright}`;
}

/**
 * A square that the side to move can go to, and which way it lies.
 * @param {BoardState} state
 * @param {string} square
 */
export function pawnMoveName({ moves, setup, flipped }, square) {
  const { pawns, turn } = positionAfter(moves, setup);
  const [from, to] = [centreOf(pawns[turn], flipped), centreOf(square, flipped)];
  const [x, y] = [to.x - from.x, to.y - from.y];
  if (x && y) return gettext("%(square)s (diagonal jump)", { square });
  if (Math.abs(x + y) > STEP) return gettext("%(square)s (jump)", { square });
  if (y < 0) return gettext("%(square)s (up)", { square });
  if (y > 0) return gettext("%(square)s (down)", { square });
  if (x < 0) return gettext("%(square)s (left)", { square });
  return gettext("%(square)s (right)", { square });
}

/**
 * @param {BoardState} state
 * @param {string} square
 */
function wallsAround({ moves, setup, flipped }, square) {
  const middle = centreOf(square, flipped);
  return [...positionAfter(moves, setup).walls.keys()].flatMap((wall) => {
    const centre = centreOf(wall, flipped);
    const [x, y] = [centre.x - middle.x, centre.y - middle.y];
    if (Math.abs(x) > STEP / 2 || Math.abs(y) > STEP / 2) return [];
    if (wall[2] === "h") return y < 0 ? gettext("Wall above.") : gettext("Wall below.");
    return x < 0 ? gettext("Wall on the left.") : gettext("Wall on the right.");
  });
}
