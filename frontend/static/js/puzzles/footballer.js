/** A footballer, about one square high, with the square's middle at 0, 0. */

import { svg } from "../lib/dom.js";

/** @typedef {"attacker" | "defender" | "keeper"} Side */

const LONGEST_NAME = 6;
const SKIN_TONES = 3;
const SHIRT = "M-13-25h26l2 29h-30z";
const SHORTS = "M-15 3h30l2 12H2L0 10l-2 5h-15z";
const STAR = "M-33-46l3.7 7.6 8.5 1.2-6.1 6 1.4 8.4-7.5-4-7.5 4 1.4-8.4-6.1-6 8.5-1.2z";

/**
 * Each side has a pose and a pattern of its own, so that colour is not the only difference.
 * @type {Record<Side, Record<string, string>>}
 */
const POSES = {
  attacker: {
    arms: "M-12-20l-13 9 5 11M12-20l13 6 7-11",
    sleeves: "M-12-20l-9 6M12-20l9 4",
    legs: "M-8 12l-3 14M9 12l8 5-3 9",
    pattern: "M-6-24l6 6 6-6",
  },
  defender: {
    arms: "M-12-20l-14 8-6 13M12-20l14 8 6 13",
    sleeves: "M-12-20l-9 5M12-20l9 5",
    legs: "M-9 12l-8 6v8M9 12l8 6v8",
    pattern: "M-8.5-24l-1 27M0-24V3M8.5-24l1 27",
  },
  keeper: {
    sleeves: "M-12-20l-15-1-6-11M12-20l15-1 6-11",
    legs: "M-9 12l-8 6v8M9 12l8 6v8",
    pattern: "M-13-11h26",
    gloves: "M-34-35l-1-3M34-35l1-3",
  },
};

/**
 * @param {string} name
 * @param {Side} side
 * @param {string[]} [badges]
 */
export function drawFigure(name, side, badges = []) {
  const { arms = "", sleeves, legs, pattern, gloves = "" } = POSES[side];
  const tone = [...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % SKIN_TONES;
  const parts = {
    edge: `${arms}${sleeves}${legs}${SHIRT}${SHORTS}`,
    ...{ arms, legs, shorts: SHORTS, sleeves, shirt: SHIRT, pattern, gloves },
    head: "M-11-36a11 11 0 1 0 22 0a11 11 0 1 0-22 0",
    hair: "M-11-37a11 11 0 0 1 22 0q-6-1-9-5q-5 4-13 5z",
    star: badges.includes("finisher") ? STAR : "",
  };
  return svg(
    "g",
    { class: `pz-kit pz-kit--${side} pz-kit--skin-${tone + 1}` },
    ...Object.entries(parts).flatMap(([part, d]) =>
      d ? svg("path", { class: `pz-kit__${part}`, d }) : [],
    ),
  );
}

/**
 * A footballer on the pitch, over his name.
 * @param {string} name
 * @param {Side} side
 * @param {string[]} [badges]
 */
export function drawPiece(name, side, badges) {
  const letters = [...name];
  const text = letters.length > LONGEST_NAME ? `${letters.slice(0, 4).join("")}…` : name;
  const fit = letters.length > 4 ? { textLength: 76, lengthAdjust: "spacingAndGlyphs" } : undefined;
  const width = Math.min(22 + letters.length * 15, 90);
  const plate = { x: -width / 2, y: 23, width, height: 26, rx: side === "attacker" ? 13 : 3 };
  return svg(
    "g",
    { class: `pz-piece pz-piece--${side} is-off` },
    svg("circle", { class: "pz-piece__halo", r: 47 }),
    drawFigure(name, side, badges),
    svg("rect", { class: "pz-piece__plate", ...plate }),
    svg("text", { y: 36, ...fit }, text),
  );
}
