/** Tells screen readers what has changed in a review. */

import { moverOf } from "../board/geometry.js";
import { describeMove } from "../board/text.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { commentOnTry, readRoutes, spoken } from "./text.js";

/** @import { ReviewViewer } from "./viewer.js" */

/**
 * @param {ReviewViewer} viewer
 * @returns {(plies: number) => void} to call after each change, with the number of moves before it
 */
export function announcer(viewer) {
  let before = { isTrying: false, said: /** @type {string[]} */ ([]) };
  return (plies) => {
    const { line, variation, setup } = viewer;
    const hasMoved = line.length !== plies;
    if (variation) {
      if (!before.isTrying) announce(gettext("Try your own moves, for both sides."));
      if (line.length < plies) announce(gettext("Taken back."));
      const mover = moverOf(line.length, setup.first);
      const isNewMove =
        line.length > plies ||
        (line.length === plies && !before.isTrying && viewer.sharedPlies < plies);
      if (isNewMove) announce(describeMove(mover, line.at(-1) ?? ""));
    } else if (hasMoved || before.isTrying) viewer.announcePly();
    const said = serverAnswersText(viewer);
    for (const words of said) if (hasMoved || !before.said.includes(words)) announce(words);
    before = { isTrying: Boolean(variation), said };
  };
}

/**
 * What arrives from the server some time after a move.
 * @param {ReviewViewer} viewer
 */
function serverAnswersText({ variation, appraisal, routes, cache }) {
  return [
    cache.problem,
    variation && appraisal ? commentOnTry(appraisal, spoken).join(" ").trim() : "",
    routes ? readRoutes(routes) : "",
  ].filter(Boolean);
}
