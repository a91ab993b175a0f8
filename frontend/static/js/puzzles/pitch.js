/** The drawn pitch. It shows what it is given and knows no rules. */

import { svg } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { KEEPER } from "./cards.js";
import { drawPiece } from "./footballer.js";
import { CELL, centre, SIZE, TARGETS } from "./geometry.js";
import { drawBall, drawRay, drawTarget } from "./pieces.js";
import { drawBackground, tile, VIEW_BOX } from "./pitch-background.js";
import { ReactionMarks } from "./reaction-marks.js";

/** @import { Marks, Scene, Teams } from "./types.js" */

/** @param {[number, number]} point */
export const translate = ([x, y]) => `translate(${x}px, ${y}px)`;

/**
 * At the holder's feet, or over his head.
 * @param {string} square
 * @param {boolean} high
 * @returns {[number, number]}
 */
export function ballPoint(square, high) {
  const [x, y] = centre(square);
  return TARGETS.includes(square) ? [x, y] : [x + 33, y + (high ? -36 : 8)];
}

export class Pitch {
  /** @type {Map<string, SVGGElement>} */
  #pieces = new Map();
  #targets = svg("g");
  #lights = svg("g");
  #rays = svg("g");
  #players = svg("g");
  #flags = svg("g");
  #reactions = new ReactionMarks();
  #offside = svg(
    "g",
    { class: "pz-offside" },
    svg("path", { d: `M0 0H${SIZE * CELL}` }),
    svg("text", { x: SIZE * CELL - 6, y: -14 }, gettext("Offside")),
  );
  ball = drawBall();
  element = svg(
    "svg",
    { class: "pz-drawing", viewBox: VIEW_BOX, "aria-hidden": "true" },
    ...[drawBackground(), this.#reactions.under, this.#lights, this.#targets, this.#offside],
    ...[this.#rays, this.#flags, this.#players, this.ball, this.#reactions.over],
  );

  /** @param {Teams} teams */
  constructor(teams) {
    this.teams = teams;
    this.setTeams(teams);
  }

  /** @param {Teams} teams */
  setTeams(teams) {
    const { attackers, defenders = [], goalkeeper } = teams;
    this.teams = teams;
    this.#pieces = new Map([
      [KEEPER, drawPiece(gettext("GK"), "keeper")],
      ...defenders.map(({ name }) => /** @type {const} */ ([name, drawPiece(name, "defender")])),
      ...attackers.map(({ name, badges }) => {
        return /** @type {const} */ ([name, drawPiece(name, "attacker", badges)]);
      }),
    ]);
    this.#players.replaceChildren(...this.#pieces.values());
    this.#targets.replaceChildren(
      ...TARGETS.map((target) => drawTarget(target, !!goalkeeper.covers?.includes(target))),
    );
    this.put(KEEPER, goalkeeper.square);
  }

  /**
   * @param {string} name
   * @param {string | [number, number] | undefined} place a square, a point, or off the pitch
   */
  put(name, place) {
    const piece = this.#pieces.get(name);
    if (!piece) return;
    piece.classList.toggle("is-off", !place);
    piece.classList.toggle("is-dragged", Array.isArray(place));
    if (place) piece.style.transform = translate(Array.isArray(place) ? place : centre(place));
  }

  /** @param {number | null} row the last defender's */
  setOffside(row) {
    this.#offside.classList.toggle("is-off", !row);
    if (row) this.#offside.style.transform = translate([0, row * CELL]);
  }

  /**
   * @param {Scene} scene
   * @param {Marks} [marks]
   */
  draw(scene, { chosen, lit = {}, flagged, hinted, plans = [], route } = {}) {
    const squares = { ...scene.attackers, ...scene.defenders };
    for (const [name, piece] of this.#pieces) {
      if (name !== KEEPER) this.put(name, squares[name]);
      piece.classList.toggle("is-chosen", name === chosen);
    }
    this.setOffside(scene.offside);
    this.ball.style.transform = translate(ballPoint(scene.ball, scene.high));
    this.ball.classList.toggle("is-high", scene.high);
    const leading = chosen && scene.attackers[chosen] ? chosen : scene.holder;
    const taken = [...Object.values(squares), this.teams.goalkeeper.square];
    // A defender's reactions are drawn over the holder's rays alone.
    const rays = scene.rays.filter(({ name }) => !plans.length || name === leading);
    this.#rays.replaceChildren(
      ...rays.map((ray) => drawRay(ray, ray.name === leading, taken.includes(ray.to))),
      ...(route ? [svg("path", { class: "pz-route", d: `M${route.map(centre).join(" ")}` })] : []),
    );
    this.#reactions.draw(plans);
    this.#lights.replaceChildren(
      ...Object.entries(lit).map(([square, kind]) => tile(square, `pz-lit pz-lit--${kind}`, 5)),
    );
    this.#flags.replaceChildren(
      ...(flagged ? [tile(flagged, "pz-flag-edge", 3), tile(flagged, "pz-flag", 3)] : []),
      ...(hinted ? [tile(hinted, "pz-hint", 3)] : []),
    );
  }

  /** Take the marks off while an action plays out: they belong to the position before it. */
  clearMarks() {
    for (const layer of [this.#rays, this.#lights, this.#flags]) layer.replaceChildren();
    this.#reactions.draw([]);
  }

  /** @param {string} scorer */
  celebrate(scorer) {
    const piece = this.#pieces.get(scorer);
    piece?.classList.add("is-cheering");
    piece?.addEventListener("animationend", () => piece.classList.remove("is-cheering"), {
      once: true,
    });
  }

  /**
   * @param {string} name
   * @param {boolean} isReacting
   */
  showReacting(name, isReacting) {
    this.#pieces.get(name)?.classList.toggle("is-reacting", isReacting);
  }

  /**
   * A point of the screen in the drawing's units.
   * @param {{clientX: number, clientY: number}} event
   * @returns {[number, number]}
   */
  pointOf({ clientX, clientY }) {
    const matrix = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
    return [x, y];
  }
}
