/** Tells screen readers what has changed on the analysis board. */

import { moverOf } from "../board/geometry.js";
import { describeMove } from "../board/text.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";

/** @import { Analysis } from "./analysis.js" */

/** @returns {(analysis: Analysis, answers: string[]) => void} to call after each change */
export function announcer() {
  let before = { line: "", answers: /** @type {string[]} */ ([]) };
  return (analysis, answers) => {
    const line = analysis.line.join();
    if (line !== before.line) announce(describePlace(analysis));
    for (const words of answers) {
      if (words && (line !== before.line || !before.answers.includes(words))) announce(words);
    }
    before = { line, answers };
  };
}

/** @param {Analysis} analysis */
function describePlace({ line, node, tree, setup }) {
  const others = line.length ? tree.path(line)[line.length - 1].children.length - 1 : 0;
  const alternatives = ngettext(
    "There is %(count)s other move here.",
    "There are %(count)s other moves here.",
    others,
  );
  return [
    line.length
      ? describeMove(moverOf(line.length, setup.first), node.move)
      : gettext("The starting position."),
    tree.branchOf(line) && gettext("In a variation."),
    others && alternatives,
    node.comment,
  ]
    .filter(Boolean)
    .join(" ");
}
