/** The page of a review: joins the study to the board and the panel. */

import { listenToControls } from "../archive/controls.js";
import { followAddress, keepInAddress, portraitsOf } from "../archive/viewer.js";
import { Board } from "../board/board.js";
import { listenToTypedMoves } from "../board/typed-move.js";
import { find, pageData } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce, toast } from "../lib/notices.js";
import { drawChart } from "./chart.js";
import { overlayOf } from "./overlay.js";
import { drawPanel } from "./panel.js";
import { followReview } from "./progress.js";
import { narrator } from "./speech.js";
import { Study } from "./study.js";
import { drawSummary, turningPoint } from "./summary.js";

// While moves are tried, the other keys are the board's, and a stray one must not end the line.
const KEYED_WHILE_TRYING = ["flip", "routes", "try", "undo"];

const start = pageData("review-start");
const study = new Study(start, draw);
const { game, playhead } = study;
const board = new Board(find("#game"), (move) => study.play(move));
const narrate = narrator(study);
let isUntouched = !/^#\d+$/.test(location.hash);

function draw() {
  const { line: moves, tried, facts, mark } = study;
  const isOpen = tried && facts && !facts.is_over;
  const routes = study.showsRoutes ? facts?.routes : undefined;
  board.show({
    moves,
    legal: isOpen ? { pawnMoves: facts.pawn_moves, illegalWalls: facts.illegal_walls } : null,
    isLive: Boolean(tried),
    overlay: overlayOf({ moves, routes, mark, next: tried && study.appraisal?.best }),
  });
  drawPanel(study, board.state);
  narrate();
  isUntouched &&= !moves.length && !tried;
  if (!isUntouched) keepInAddress(playhead.ply);
}

/** @param {import("./server.js").Review} review */
function showReview(review) {
  study.review = review;
  drawChart(review, playhead.length);
  draw();
  if (review.status !== "done") return;
  drawSummary(review, game, visit);
  announce(`${gettext("The review is ready.")} ${turningPoint(review, game.moves)}`);
  if (isUntouched && review.turning_point) playhead.goTo(review.turning_point);
}

/** @param {number[]} plies */
function visit(plies) {
  study.visit(plies);
  find(".board").scrollIntoView({ block: "nearest" });
}

function nextMistake() {
  const { marks, status } = study.review;
  if (marks.length) study.visit(marks.map(({ ply }) => ply));
  else if (status === "done") toast(gettext("Master found no mistakes."));
}

board.show({ portraits: portraitsOf(game) });
listenToTypedMoves(board, find("#typed-move"));
listenToControls(
  playhead,
  {
    flip() {
      board.show({ flipped: !board.state.flipped });
      draw();
    },
    mistake: nextMistake,
    routes: () => study.toggleRoutes(),
    try: () => study.toggleTrying(),
    undo: () => study.takeBackTo(study.line.length - 1),
  },
  (step) => !study.tried || KEYED_WHILE_TRYING.includes(step),
);
followAddress(playhead);
if (study.review.status === "done") showReview(study.review);
else followReview(start.urls, showReview);
