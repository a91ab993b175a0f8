/** Squares, directions and areas, as far as drawing needs them. */

export const COLUMNS = "ABCDEFG";
export const SIZE = 7;
export const TARGETS = ["L", "C", "R"];
/** A square's side in the drawing's units. */
export const CELL = 100;

/** In reading order, as they lie around a player. @type {Record<string, [number, number]>} */
export const DIRECTIONS = {
  "forward-left": [-1, -1],
  forward: [0, -1],
  "forward-right": [1, -1],
  left: [-1, 0],
  right: [1, 0],
  "backward-left": [-1, 1],
  backward: [0, 1],
  "backward-right": [1, 1],
};

/** First and last column, from 0. @type {Record<string, [number, number]>} */
export const LANES = { left: [0, 1], center: [2, 4], right: [5, 6] };
/** First and last row. @type {Record<string, [number, number]>} */
export const THIRDS = { offense: [1, 2], midfield: [3, 5], defense: [6, 7] };

/**
 * A square, or in row 0 a target; "" where there is neither.
 * @param {number} column
 * @param {number} row
 */
export function nameAt(column, row) {
  if (row === 0) return TARGETS[column - 2] ?? "";
  return COLUMNS[column] && row >= 1 && row <= SIZE ? `${COLUMNS[column]}${row}` : "";
}

export const SQUARES = Array.from({ length: SIZE * SIZE }, (_, index) =>
  nameAt(index % SIZE, Math.floor(index / SIZE) + 1),
);

/**
 * @param {string} name of a square or a target
 * @returns {[column: number, row: number]}
 */
export function locate(name) {
  if (TARGETS.includes(name)) return [TARGETS.indexOf(name) + 2, 0];
  return [COLUMNS.indexOf(name[0]), Number(name[1])];
}

/**
 * @param {string} name
 * @returns {[x: number, y: number]}
 */
export function centre(name) {
  const [column, row] = locate(name);
  return [(column + 0.5) * CELL, (row + 0.5) * CELL];
}

/** @param {import("./types.js").Area} area */
export function squaresOf({ lanes = Object.keys(LANES), thirds = Object.keys(THIRDS) }) {
  /** @type {(value: number, span: [number, number]) => boolean} */
  const within = (value, [first, last]) => value >= first && value <= last;
  return SQUARES.filter((square) => {
    const [column, row] = locate(square);
    return (
      lanes.some((lane) => within(column, LANES[lane])) &&
      thirds.some((third) => within(row, THIRDS[third]))
    );
  });
}

/**
 * An area as rectangles, each by its first and last square.
 * @param {import("./types.js").Area} area
 * @returns {[string, string][]}
 */
export function blocksOf({ lanes, thirds }) {
  return joined(THIRDS, thirds).flatMap(([top, bottom]) =>
    joined(LANES, lanes).map(
      ([left, right]) =>
        /** @type {[string, string]} */ ([nameAt(left, top), nameAt(right, bottom)]),
    ),
  );
}

/**
 * @param {Record<string, [number, number]>} spans
 * @param {string[]} [chosen]
 */
function joined(spans, chosen = Object.keys(spans)) {
  /** @type {[number, number][]} */
  const runs = [];
  for (const [key, [first, last]] of Object.entries(spans)) {
    if (!chosen.includes(key)) continue;
    const run = runs.find(([, end]) => end === first - 1);
    if (run) run[1] = last;
    else runs.push([first, last]);
  }
  return runs;
}

/**
 * The direction from one square to another, as a value that can be compared.
 * @param {string} from
 * @param {string} to
 */
export function heading(from, to) {
  const [[x1, y1], [x2, y2]] = [locate(from), locate(to)];
  return `${Math.sign(x2 - x1)} ${Math.sign(y2 - y1)}`;
}
