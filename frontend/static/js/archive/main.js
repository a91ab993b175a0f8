/** The page of a replay: joins the playhead to the board, the bars and the move list. */

import { Board } from "../board/board.js";
import { isWall } from "../board/geometry.js";
import { find, pageData } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { drawControls, listenToControls, slider } from "./controls.js";
import { Playhead } from "./playhead.js";
import * as viewer from "./viewer.js";

/** @type {import("./viewer.js").Game} */
const game = pageData("replay-start");
const { moves } = game;
const board = new Board(find("#game"));
const playhead = new Playhead(moves.length, draw);

function draw() {
  const { ply } = playhead;
  const before = board.state.moves.length;
  const words = viewer.describePly(game, ply);
  board.show({ moves: moves.slice(0, ply) });
  viewer.drawPlayers(game, board.state);
  viewer.drawMoves(moves, ply, (chosen) => playhead.goTo(chosen));
  drawControls(playhead, words);
  find(".replay__count").textContent = `${ply} / ${moves.length}`;
  if (ply === before) return;
  if (ply === before + 1) playSound(isWall(moves[before]) ? "wall" : "move");
  if (document.activeElement !== slider()) announce(words);
  viewer.keepInAddress(ply);
}

board.show({ portraits: viewer.portraitsOf(game) });
listenToControls(playhead, {
  flip() {
    board.show({ flipped: !board.state.flipped });
    draw();
  },
});
viewer.followAddress(playhead);
