/** Draws a defender's reactions: stripes where a pass sets one off, orange where he goes. */

import { svg } from "../lib/dom.js";
import { CELL, centre, locate, nameAt, SIZE } from "./geometry.js";

/** @import { Block, Plan } from "./reaction-plans.js" */

const TAG_HEIGHT = 32;
/** Each reaction's outline lies inside the one before, so that equal areas both show. */
const INSET = 8;
let drawings = 0;

export class ReactionMarks {
  /** The editor's page has two pitches, and an id must be unique. */
  #pattern = `pz-stripes-${++drawings}`;
  #areas = svg("g");
  under = svg("g", {}, stripes(this.#pattern), this.#areas);
  over = svg("g", { class: "pz-plans" });

  /** @param {Plan[]} plans */
  draw(plans) {
    this.#areas.replaceChildren();
    this.over.replaceChildren();
    /** @type {DOMRect[]} */
    const tags = [];
    for (const [index, { number, start, triggers, ends, reach }] of plans.entries()) {
      const inset = 3 + index * INSET;
      const prefix = plans.length > 1 || number > 1 ? `${number} · ` : "";
      for (const { label, blocks } of triggers) {
        const style = { class: "pz-trigger", fill: `url(#${this.#pattern})` };
        this.#areas.append(...blocks.map((block) => outline(block, inset, style)));
        tags.push(this.#tag(prefix + label, blocks[0], tags));
      }
      if (reach) this.#areas.append(outline(reach, inset + 4, { class: "pz-reach" }));
      const fresh = ends.filter(
        (end) => !plans.slice(0, index).some((it) => it.ends.includes(end)),
      );
      const style = { class: "pz-reach pz-reach--end" };
      this.#areas.append(...fresh.map((end) => outline([end, end], 9, style)));
      this.over.prepend(...fresh.flatMap((end) => arrow(start, end, ends.length > 1)));
      const marked = reach ? nameAt(locate(reach[1])[0], locate(start)[1]) : ends[0];
      if (prefix && marked) this.over.append(numberOn(marked, number, index));
    }
  }

  /**
   * On an area's upper edge or in place of a player's name, but clear of the other tags.
   * @param {string} words
   * @param {Block} block
   * @param {DOMRect[]} others
   */
  #tag(words, block, others) {
    const text = svg("text", {}, words);
    const group = this.over.appendChild(svg("g", { class: "pz-tag" }, text));
    const width = text.getComputedTextLength() + 20;
    const area = boxOf(block);
    const left = Math.min(Math.max(area.x + (area.width - width) / 2, 0), SIZE * CELL - width);
    const top = block[0] === block[1] ? area.bottom - TAG_HEIGHT : area.y - TAG_HEIGHT / 2;
    const box = new DOMRect(left, top, width, TAG_HEIGHT);
    while (others.some((other) => overlap(box, other))) box.y += TAG_HEIGHT + 2;
    group.prepend(
      svg("rect", { x: -width / 2, y: -TAG_HEIGHT / 2, width, height: TAG_HEIGHT, rx: 8 }),
    );
    group.setAttribute("transform", `translate(${box.x + width / 2} ${box.y + TAG_HEIGHT / 2})`);
    return box;
  }
}

/** @type {(one: DOMRect, other: DOMRect) => boolean} */
const overlap = (one, other) =>
  one.left < other.right &&
  other.left < one.right &&
  one.top < other.bottom &&
  other.top < one.bottom;

/** @param {string} id */
function stripes(id) {
  const tile = { id, width: 22, height: 22, patternUnits: "userSpaceOnUse" };
  const stripe = svg("rect", { class: "pz-trigger__stripe", width: 9, height: 22 });
  return svg("pattern", { ...tile, patternTransform: "rotate(45)" }, stripe);
}

/** @param {Block} block */
function boxOf(block) {
  const [[left, top], [right, bottom]] = block.map(locate);
  return new DOMRect(left * CELL, top * CELL, (right - left + 1) * CELL, (bottom - top + 1) * CELL);
}

/**
 * @param {Block} block
 * @param {number} inset
 * @param {Record<string, string>} style
 */
function outline(block, inset, style) {
  const { x, y, width, height } = boxOf(block);
  const size = { width: width - 2 * inset, height: height - 2 * inset };
  return svg("rect", { ...style, x: x + inset, y: y + inset, ...size, rx: 12 });
}

/**
 * @param {string} from
 * @param {string} to
 * @param {boolean} isOneOfMany
 */
function arrow(from, to, isOneOfMany) {
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  const tip = Math.round(Math.hypot(x2 - x1, y2 - y1)) + 4;
  const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  const d = isOneOfMany ? `M${tip - 12}-11l12 11-12 11` : `M54 0H${tip}m-17-15 17 15-17 15`;
  const transform = `translate(${x1} ${y1}) rotate(${degrees})`;
  return ["pz-arrow-edge", "pz-arrow"].map((name) => svg("path", { class: name, d, transform }));
}

/**
 * @param {string} square
 * @param {number} number
 * @param {number} index
 */
function numberOn(square, number, index) {
  const [x, y] = centre(square);
  const place = { class: "pz-number", transform: `translate(${x + 34} ${y - 34 + index * 32})` };
  return svg("g", place, svg("circle", { r: 16 }), svg("text", {}, String(number)));
}
