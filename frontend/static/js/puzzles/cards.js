/** The players' cards, for the play screen and the editor's preview. */

import { html, svg } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { blocksOf, DIRECTIONS, TARGETS } from "./geometry.js";
import { areaWords, badgeNames, coverWords, rangeWords, thenWords, whenWords } from "./text.js";

/** @import { Attacker, Defender, Teams } from "./types.js" */

/** Card keys have a space, which no player's name has. */
export const KEEPER = "the keeper";

/**
 * One card for each player, keyed by name.
 * @param {Teams} teams
 */
export function drawCards({ attackers, defenders = [], goalkeeper }) {
  return {
    attack: attackers.map(attackerCard),
    defence: [...defenders.map(defenderCard), keeperCard(goalkeeper)],
  };
}

/**
 * @param {string} key
 * @param {string} side
 * @param {string} name
 * @param {...(Node | string)} body
 */
function card(key, side, name, ...body) {
  const title = html("strong", { class: "pz-card__name" }, name);
  const head = html("div", { class: "pz-card__head" }, title, html("span", { "data-where": "" }));
  return html("div", { class: `pz-card pz-card--${side}`, "data-card": key }, head, ...body);
}

/** @param {Attacker} attacker */
function attackerCard(attacker) {
  const { name, start, passes = {}, runs = {} } = attacker;
  const area =
    typeof start === "string"
      ? gettext("Starts on %(square)s with the ball", { square: start })
      : startWords(start);
  const diagrams = [diagram("pass", gettext("Passes"), passes)];
  if (Object.keys(runs).length) diagrams.push(diagram("run", gettext("Runs"), runs));
  return card(
    name,
    "attacker",
    name,
    html("p", { class: "pz-card__area" }, area),
    html("p", { class: "pz-card__badges" }, ...badges(attacker)),
    html("div", { class: "pz-card__diagrams" }, ...diagrams),
  );
}

/** @param {import("./types.js").Area} area */
function startWords(area) {
  const corners = blocksOf(area).map((block) => block.join("\u2060–\u2060"));
  return `${areaWords(area)} (${corners.join(", ")})`;
}

/** @param {Attacker} attacker */
function badges({ badges = [], passes = {}, shot_range: range = 2 }) {
  const names = badgeNames();
  /** @type {(kind: string, text: string) => HTMLElement} */
  const badge = (kind, text) => html("span", { class: `pz-badge pz-badge--${kind}` }, text);
  const shown = badges.map((key) => badge(key, names[key]));
  if (range > 2) shown.push(badge("range", gettext("Shoots from row %(range)s", { range })));
  if (!badges.includes("finisher")) shown.push(badge("no", gettext("No shot")));
  if (!Object.keys(passes).length) shown.push(badge("no", gettext("No pass")));
  return shown;
}

/**
 * A compass with the goal at the top: a spoke for each direction, ending in its range.
 * @param {string} kind
 * @param {string} title
 * @param {Record<string, number>} ranges
 */
function diagram(kind, title, ranges) {
  const spokes = Object.entries(DIRECTIONS).flatMap(([direction, [across, down]]) => {
    const [x, y] = [across * 23, down * 23];
    if (!ranges[direction]) return svg("circle", { class: "pz-diagram__none", cx: x, cy: y, r: 2 });
    return [
      svg("line", { x2: x, y2: y }),
      svg("circle", { class: "pz-diagram__end", cx: x, cy: y, r: 9.5 }),
      svg("text", { x, y }, String(ranges[direction])),
    ];
  });
  const label = `${title}: ${rangeWords(ranges) || gettext("none")}`;
  return svg(
    "svg",
    { class: `pz-diagram pz-diagram--${kind}`, viewBox: "-35 -44 70 94", role: "img" },
    svg("title", {}, label),
    svg("path", { class: "pz-diagram__goal", d: "M-13-35v-7h26v7" }),
    ...spokes,
    svg("circle", { class: "pz-diagram__player", r: 5 }),
    svg("text", { class: "pz-diagram__caption", y: 43 }, title),
  );
}

/** @param {Defender} defender */
function defenderCard({ name, reactions = [] }) {
  const items = reactions.map(({ when, then, once }, index) => {
    const item = html("li", { "data-reaction": index }, `${whenWords(when)} → `);
    item.append(html("b", {}, thenWords(then)), " ");
    if (once) item.append(html("span", { class: "pz-badge", "data-once": "" }, gettext("Once")));
    return item;
  });
  const body = items.length
    ? html("ol", { class: "pz-card__reactions" }, ...items)
    : html("p", { class: "pz-card__area" }, gettext("Never moves"));
  return card(name, "defender", name, body);
}

/** @param {Teams["goalkeeper"]} keeper */
function keeperCard({ covers = [] }) {
  const targets = TARGETS.map((target) =>
    html("span", { class: covers.includes(target) ? "is-covered" : "" }, target),
  );
  return card(
    KEEPER,
    "keeper",
    gettext("Goalkeeper"),
    html("p", { class: "pz-card__area" }, coverWords(covers)),
    html("p", { class: "pz-card__goal", "aria-hidden": "true" }, ...targets),
  );
}

/**
 * Bring a card up to date: where its player is, and which reactions are Used.
 * @param {HTMLElement} card
 * @param {string} where
 * @param {number[]} used
 * @param {number[]} [armed] those that the next pass can set off
 */
export function updateCard(card, where, used, armed = []) {
  card.querySelector("[data-where]")?.replaceChildren(where);
  card.querySelectorAll("[data-reaction]").forEach((item, index) => {
    const isUsed = used.includes(index);
    item.classList.toggle("is-used", isUsed);
    item.classList.toggle("is-armed", armed.includes(index));
    item.querySelector("[data-once]")?.replaceChildren(isUsed ? gettext("Used") : gettext("Once"));
  });
}
