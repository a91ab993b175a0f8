/** Draws what a review adds beside the board. */

import { disableSteps } from "../archive/controls.js";
import { moverOf } from "../board/geometry.js";
import { find, findAll, showCases } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { drawCursor } from "./chart.js";
import { drawPlayOn } from "./play-on.js";
import { markMoves } from "./summary.js";
import { commentOnMove, commentOnTry, numbered, written } from "./text.js";

/** @import { ReviewViewer } from "./viewer.js" */

/** @param {ReviewViewer} viewer */
export function drawPanel(viewer) {
  drawCursor(viewer.ply, viewer.game.moves.length);
  disableSteps({
    mistake: !viewer.review.marks.length,
    undo: !viewer.variation?.length,
    redo: viewer.listed.length === viewer.line.length,
    refute: !viewer.mark?.refutation.length,
  });
  const routes = find('[data-step="routes"]');
  routes.setAttribute("aria-pressed", String(viewer.showsRoutes));
  routes.setAttribute("aria-busy", String(viewer.showsRoutes && !viewer.routes));
  drawSections(viewer);
  drawComment(viewer);
  markMoveList(viewer);
  drawPlayOn(viewer.lineToTryFrom, viewer.game.start);
}

/** @param {ReviewViewer} viewer */
function drawSections({ variation, review, cache, mark, ownSides, setup }) {
  const hasOwn = review.marks.some(({ ply }) => ownSides.includes(moverOf(ply, setup.first)));
  const isPending = review.status !== "done" && !variation && !cache.problem;
  /** @type {Record<string, boolean>} */
  const shown = {
    trying: Boolean(variation),
    game: !variation,
    pending: isPending,
    comment: !isPending,
    mark: Boolean(mark),
    "own-mistakes": hasOwn && !variation,
  };
  showCases(shown);
  find("#game").classList.toggle("review--trying", Boolean(variation));
}

/** @param {ReviewViewer} viewer */
function drawComment({ review, line, variation, appraisal, mark, cache, setup }) {
  const [judgement, state, reason = ""] = variation
    ? commentOnTry(appraisal, written)
    : commentOnMove(review, line, line.length, setup.first, written);
  find(".comment").dataset.grade = mark?.grade ?? "";
  const move = line.length ? numbered(line, line.length, setup.first) : gettext("Kick-off");
  find(".comment__move").textContent = move;
  find(".comment__judgement").textContent = cache.problem || judgement;
  find(".comment__reason").textContent = reason;
  find(".comment__state").textContent = state;
}

/** @param {ReviewViewer} viewer */
function markMoveList(viewer) {
  const { variation, listed, review } = viewer;
  const sharedPlies = viewer.pliesSharedBy(listed);
  markMoves(review.marks.filter(({ ply }) => !variation || ply <= sharedPlies));
  findAll(".moves__move").forEach((cell, ply) => {
    cell.classList.toggle("moves__move--tried", Boolean(variation) && ply >= sharedPlies);
  });
}
