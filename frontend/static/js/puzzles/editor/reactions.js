/** A When -> Then reaction, built from menus. */

import { html } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { shiftNames } from "../text.js";
import { areaMenus, checkboxes, group, MAX_RANGE, menu, numbers, squareMenu } from "./inputs.js";

/** @import { Area, Reaction, Then, When } from "../types.js" */
/** @import { Part } from "./inputs.js" */
/** @typedef {() => {read: () => {name: string}}[]} Roster the attackers' parts, as they are now */

/**
 * @param {Reaction} reaction
 * @param {Roster} roster
 * @returns {Part<Reaction>}
 */
export function reactionPart({ when, then, once }, roster) {
  const [condition, move] = [whenPart(when, roster), thenPart(then)];
  const names = { once: gettext("Only once, then it is Used") };
  const limit = checkboxes("once", gettext("How often"), names, once ? ["once"] : []);
  return {
    element: html("div", { class: "pz-reaction" }, condition.element, move.element, limit.element),
    // biome-ignore lint/suspicious/noThenProperty: the file format's own key
    read: () => ({ when: condition.read(), then: move.read(), once: limit.read().length > 0 }),
  };
}

/**
 * Follows its attacker through renaming. A removed one stays in the menu, for saving to point at.
 * @param {string} key
 * @param {string} label
 * @param {string | undefined} name
 * @param {Roster} roster
 */
function attackerMenu(key, label, name, roster) {
  const { element, select } = menu(key, label, []);
  const named = roster().find((part) => part.read().name === name);
  let chosen = named ?? (name ? { read: () => ({ name }) } : undefined);
  /** @type {(typeof chosen)[]} */
  let listed = [];
  select.addEventListener("input", () => {
    chosen = listed[select.selectedIndex];
  });
  const read = () => {
    listed = [...new Set([undefined, ...roster(), chosen])];
    const names = listed.map((part) => part?.read().name ?? gettext("Anyone"));
    select.replaceChildren(...names.map((words) => html("option", {}, words)));
    select.selectedIndex = listed.indexOf(chosen);
    return chosen?.read().name;
  };
  return { element, read };
}

/**
 * @param {When} when
 * @param {Roster} roster
 * @returns {Part<When>}
 */
function whenPart(when, roster) {
  const kinds = [
    ["", gettext("Any")],
    ["ground", gettext("Ground")],
    ["high", gettext("High")],
  ];
  const passer = attackerMenu("passer", gettext("Passer"), when.passer, roster);
  const receiver = attackerMenu("receiver", gettext("Receiver"), when.receiver, roster);
  const ball = menu("ball", gettext("Ball"), kinds, when.ball);
  const from = areaMenus("from", gettext("The passer stands in"), when.from);
  const to = areaMenus("to", gettext("The receiver stands in"), when.to);
  /** @param {Area} area */
  const narrowing = (area) => (area.lanes || area.thirds ? area : undefined);
  const elements = [passer, receiver, ball, from, to].map((part) => part.element);
  return {
    element: group("when", gettext("When"), ...elements),
    read: () => ({
      passer: passer.read(),
      receiver: receiver.read(),
      ball: /** @type {When["ball"]} */ (ball.read() || undefined),
      from: narrowing(from.read()),
      to: narrowing(to.read()),
    }),
  };
}

/**
 * @param {Then} then
 * @returns {Part<Then>}
 */
function thenPart(then) {
  const kinds = [
    ["shift", gettext("Shifts in a direction")],
    ["press", gettext("Presses a player")],
    ["cut", gettext("Cuts the lane")],
    ["move", gettext("Moves to a square")],
  ];
  const whom = [
    ["receiver", gettext("The receiver")],
    ["passer", gettext("The passer")],
  ];
  const ways = Object.entries(shiftNames());
  const kind = menu("kind", gettext("Does"), kinds, kinds.find(([key]) => key in then)?.[0]);
  const details = Object.entries({
    shift: menu("shift", gettext("Direction"), ways, then.shift ?? "backward"),
    squares: menu("squares", gettext("Squares"), numbers(1, MAX_RANGE), then.squares),
    press: menu("press", gettext("Whom"), whom, then.press),
    cut: menu("cut", gettext("Reach"), numbers(1, MAX_RANGE), then.cut),
    move: squareMenu("move", then.move ?? "D3"),
  });
  const read = () => {
    for (const [key, { element }] of details) {
      element.hidden = (key === "squares" ? "shift" : key) !== kind.read();
    }
    const shown = details.filter(([, { element }]) => !element.hidden);
    return Object.fromEntries(
      shown.map(([key, part]) => [key, Number(part.read()) || part.read()]),
    );
  };
  const elements = [kind.element, ...details.map(([, { element }]) => element)];
  return { element: group("then", gettext("Then"), ...elements), read };
}
