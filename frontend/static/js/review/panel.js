/** Draws everything beside a review's board. */

import { drawControls, markSpent } from "../archive/controls.js";
import { drawMoves, drawPlayers } from "../archive/viewer.js";
import { SIDES } from "../board/geometry.js";
import { sideName } from "../board/words.js";
import { find, findAll } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { drawCursor } from "./chart.js";
import { describeGame } from "./speech.js";
import { markMoves } from "./summary.js";
import { commentOnMove, commentOnTry, numbered, prospects, routeLength, written } from "./words.js";

/** @typedef {import("./study.js").Study} Study */

/**
 * @param {Study} study
 * @param {import("../board/board.js").BoardState} state
 */
export function drawPanel(study, state) {
  const { game, review, playhead, tried, appraisal } = study;
  const routes = study.showsRoutes && study.facts?.routes;
  drawPlayers(game, state, (side) => ({
    detail: prospects(appraisal, side),
    ...(routes ? { status: routeLength(routes[side]) } : {}),
  }));
  drawControls(playhead, describeGame(study));
  drawCursor(playhead.ply, playhead.length);
  markSpent({ mistake: !review.marks.length, undo: !tried?.length });
  find('[data-step="routes"]').setAttribute("aria-pressed", String(study.showsRoutes));
  drawSections(study);
  drawComment(study);
  drawList(study);
  drawPlayOn(study);
}

/** @param {Study} study */
function drawSections({ tried, review, answers }) {
  const isPending = review.status !== "done" && !tried && !answers.trouble;
  /** @type {Record<string, boolean>} */
  const shown = { trying: Boolean(tried), game: !tried, pending: isPending, comment: !isPending };
  for (const section of findAll("[data-when]")) section.hidden = !shown[section.dataset.when ?? ""];
  find("#game").classList.toggle("review--trying", Boolean(tried));
}

/** @param {Study} study */
function drawComment({ review, line, tried, appraisal, mark, answers }) {
  const [judgement, state] = tried
    ? commentOnTry(appraisal, written)
    : commentOnMove(review, line, line.length, written);
  find(".comment").dataset.grade = mark?.grade ?? "";
  const move = line.length ? numbered(line, line.length) : gettext("Kick-off");
  find(".comment__move").textContent = move;
  find(".comment__judgement").textContent = answers.trouble || judgement;
  find(".comment__state").textContent = state;
}

/** @param {Study} study */
function drawList(study) {
  const { tried, line, sharedPlies, game, review, playhead } = study;
  drawMoves(tried ?? game.moves, line.length, (ply) =>
    study.tried ? study.takeBackTo(ply) : playhead.goTo(ply),
  );
  markMoves(review.marks.filter(({ ply }) => !tried || ply <= sharedPlies));
  findAll(".moves__move").forEach((cell, ply) => {
    cell.classList.toggle("moves__move--tried", Boolean(tried) && ply >= sharedPlies);
  });
}

/** @param {Study} study */
function drawPlayOn({ line, isFinal }) {
  const moves = isFinal ? line.slice(0, -1) : line;
  const gaps = { side: sideName(SIDES[moves.length % 2]), move: numbered(moves, moves.length) };
  find('#play-on [name="moves"]').setAttribute("value", moves.join(" "));
  find(".play-on__from").textContent = moves.length
    ? gettext("After %(move)s, with %(side)s to move.", gaps)
    : gettext("The starting position.");
}
