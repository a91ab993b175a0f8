/** The things that stand on the pitch besides the players: the ball, targets and rays. */

import { svg } from "../lib/dom.js";
import { centre } from "./geometry.js";

/** Clear of the player whose ray it is. */
const RAY_START = 36;

export function drawBall() {
  const seams = "M0-7V-15M6.7-2.2 14-4.6M4 5.7 9 12M-4 5.7-9 12M-6.7-2.2-14-4.6";
  const leather = svg(
    "g",
    { class: "pz-ball__leather" },
    svg("circle", { r: 16 }),
    svg("path", { d: `M0-7 6.7-2.2 4 5.7H-4L-6.7-2.2z${seams}` }),
  );
  const shadow = svg("ellipse", { class: "pz-ball__shadow", cy: 54, rx: 15, ry: 7 });
  return svg("g", { class: "pz-ball" }, shadow, leather);
}

/**
 * @param {string} target
 * @param {boolean} isCovered
 */
export function drawTarget(target, isCovered) {
  const [x] = centre(target);
  const glove = "M-3 13h13l3-11V-9M7-1v-13M1-1v-14M-5 3v-15M-3 13l-9-11";
  const group = svg(
    "g",
    { class: `pz-target${isCovered ? " is-covered" : ""}`, transform: `translate(${x} 56)` },
    svg("rect", { x: -41, y: -29, width: 82, height: 58, rx: 14 }),
    svg("text", { x: isCovered ? -19 : 0 }, target),
  );
  if (isCovered) group.append(svg("path", { d: glove, transform: "translate(15 1)" }));
  return group;
}

/**
 * Solid as far as a ground pass gets, dotted beyond the player who cuts the lane.
 * @param {import("./types.js").Ray} ray
 * @param {boolean} isLeading
 * @param {boolean} endsOnPlayer the arrowhead then stops short, so that it is not hidden
 */
export function drawRay({ from, to, cut, cutBy }, isLeading, endsOnPlayer) {
  const [start, end, stop] = [centre(from), centre(to), centre(cut ?? to)];
  const angle = Math.atan2(end[1] - start[1], end[0] - start[0]);
  /** @type {(point: number[]) => number} */
  const along = ([x, y]) => Math.round(Math.hypot(x - start[0], y - start[1]));
  const reach = along(end) - (endsOnPlayer ? 45 : 0);
  const open = Math.min(reach, along(stop) - (cutBy === "opponent" ? 52 : 0));
  const transform = `translate(${start}) rotate(${(angle * 180) / Math.PI})`;
  const ray = svg(
    "g",
    { class: `pz-ray${isLeading ? " is-leading" : ""}`, transform },
    svg("path", { d: `M${RAY_START} 0H${open}` }),
  );
  const isCutAtEnd = cutBy === "opponent" && cut === to;
  if (!isCutAtEnd) ray.append(svg("path", { d: `M${reach - 12}-11l12 11-12 11` }));
  if (cut) ray.append(svg("path", { class: "pz-ray__beyond", d: `M${open} 0H${reach}` }));
  if (cutBy === "opponent") {
    const d = `M${open - 9}-9l18 18m0-18-18 18`;
    ray.append(...["pz-ray__cut-edge", "pz-ray__cut"].map((it) => svg("path", { class: it, d })));
  }
  return ray;
}
