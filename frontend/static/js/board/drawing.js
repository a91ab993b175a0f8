/** Draws a board's state into its SVG. It keeps pawns and walls between draws, so they animate. */

import { svg } from "../lib/dom.js";
import { CELL, centreOf, GAP, isWall, SIDES } from "./geometry.js";
import { drawPitch, sideShape, squareShape } from "./pitch.js";
import { positionAfter } from "./position.js";

/** @import { BoardState } from "./board.js" */
/** @import { Side } from "./geometry.js" */
/** @import { Position } from "./position.js" */

const WALL_LENGTH = 2 * CELL + GAP;

/**
 * @param {string} wall
 * @param {boolean} flipped
 * @param {string} className
 */
export function wallShape(wall, flipped, className) {
  const { x, y } = centreOf(wall, flipped);
  const box = { x: -WALL_LENGTH / 2, y: -11, width: WALL_LENGTH, height: 22, rx: 7 };
  const transform = `translate(${x} ${y}) rotate(${wall[2] === "h" ? 0 : 90})`;
  return svg("g", { class: className, transform }, svg("rect", box));
}

/**
 * An illegal wall is dashed and crossed out, so that colour is not the only sign.
 * @param {string} wall
 * @param {boolean} flipped
 */
export function illegalWallShape(wall, flipped) {
  const shape = wallShape(wall, flipped, "preview preview--illegal");
  shape.append(svg("circle", { r: 24 }), svg("path", { d: "M-10-10 10 10M10-10-10 10" }));
  return shape;
}

export class Drawing {
  #layers = {
    pitch: svg("g"),
    marks: svg("g"),
    walls: svg("g"),
    pawns: svg("g"),
    overlay: svg("g"),
    preview: svg("g"),
  };
  /** @type {Map<string, SVGGElement>} */
  #walls = new Map();
  #scenery = "";
  /** @type {boolean | null} */
  #isFlipped = null;
  #canvas;
  #portraitUrls;

  /**
   * @param {SVGSVGElement} canvas
   * @param {DOMStringMap} portraitUrls
   */
  constructor(canvas, portraitUrls) {
    this.#canvas = canvas;
    this.#portraitUrls = portraitUrls;
  }

  /** @param {BoardState} state */
  draw(state) {
    const position = positionAfter(state.moves, state.setup);
    const scenery = JSON.stringify([state.flipped, state.portraits, state.setup]);
    const isFresh = scenery !== this.#scenery;
    if (isFresh) this.#reset(state);
    this.#scenery = scenery;
    this.#drawWalls(state, position, isFresh);
    this.#placePawns(state, position);
    this.#layers.marks.replaceChildren(...marks(state, position));
    this.#layers.overlay.replaceChildren(...state.overlay(state.flipped));
    this.#layers.preview.replaceChildren(...preview(state, position));
  }

  /** @param {BoardState} state */
  #reset({ flipped, portraits }) {
    if (flipped !== this.#isFlipped) this.#layers.pitch.replaceChildren(...drawPitch(flipped));
    this.#isFlipped = flipped;
    this.#layers.walls.replaceChildren();
    this.#walls.clear();
    const pawns = SIDES.map((side) => pawn(side, this.#portraitUrls[portraits[side]] ?? ""));
    this.#layers.pawns.replaceChildren(...pawns);
    // The server's picture stays until now, so that no frame is blank.
    const layers = Object.values(this.#layers);
    this.#canvas.replaceChildren(svg("g", { "aria-hidden": "true" }, ...layers));
  }

  /**
   * @param {BoardState} state
   * @param {Position} position
   * @param {boolean} isFresh
   */
  #drawWalls({ flipped }, { walls, last }, isFresh) {
    for (const [wall, shape] of this.#walls) {
      if (shape.classList.contains(`side--${walls.get(wall)}`)) continue;
      shape.remove();
      this.#walls.delete(wall);
    }
    for (const [wall, side] of walls) {
      let shape = this.#walls.get(wall);
      if (!shape) {
        shape = wallShape(wall, flipped, `wall side--${side}${isFresh ? "" : " wall--landing"}`);
        shape.dataset.wall = wall;
        this.#walls.set(wall, this.#layers.walls.appendChild(shape));
      }
      shape.classList.toggle("wall--last", wall === last[0]);
    }
  }

  /**
   * @param {BoardState} state
   * @param {Position} position
   */
  #placePawns({ flipped, legal }, { pawns, turn }) {
    SIDES.forEach((side, index) => {
      const shape = /** @type {SVGGElement} */ (this.#layers.pawns.children[index]);
      const { x, y } = centreOf(pawns[side], flipped);
      shape.style.transform = `translate(${x}px, ${y}px)`;
      shape.dataset.at = pawns[side];
      shape.classList.toggle("pawn--ready", legal !== null && side === turn);
    });
  }
}

/**
 * @param {Side} side
 * @param {string} href
 */
function pawn(side, href) {
  return svg(
    "g",
    { class: `pawn side--${side}` },
    sideShape(side, 40, "pawn__body"),
    svg("image", { class: "pawn__face", href, x: -29, y: -29, width: 58, height: 58 }),
  );
}

/**
 * @param {BoardState} state
 * @param {Position} position
 */
function marks({ flipped, legal, tool, cursor }, { last }) {
  const trail = last.filter((move) => !isWall(move));
  const targets = legal && tool === "move" ? legal.pawnMoves : [];
  const dots = targets.map((square) => {
    const { x, y } = centreOf(square, flipped);
    const area = squareShape(square, flipped, "target__area");
    const dot = svg("circle", { class: "target__dot", cx: x, cy: y, r: 14 });
    return svg("g", { class: "target", "data-target": square }, area, dot);
  });
  return [
    ...trail.map((square) => squareShape(square, flipped, "trail")),
    ...dots,
    ...(cursor ? [squareShape(cursor, flipped, "cursor")] : []),
  ];
}

/**
 * @param {BoardState} state
 * @param {Position} position
 */
function preview({ preview, legal, flipped }, { turn }) {
  if (!preview) return [];
  const shape = legal?.illegalWalls?.[preview]
    ? illegalWallShape(preview, flipped)
    : wallShape(preview, flipped, `preview side--${turn}`);
  shape.dataset.preview = preview;
  return [shape];
}
