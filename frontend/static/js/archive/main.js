/** The page of a replay: joins the playhead to the board, the bars and the move list. */

import { Board } from "../board/board.js";
import { isWall, SIDES } from "../board/geometry.js";
import { layoutAfter } from "../board/layout.js";
import { drawMoveList } from "../board/move-list.js";
import { drawPlayerBar } from "../board/player-bar.js";
import { describeMove } from "../board/words.js";
import { find, findAll, pageData } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { drawControls, listenToControls, slider } from "./controls.js";
import { Playhead } from "./playhead.js";

/**
 * @typedef {import("../board/geometry.js").Side} Side
 * @typedef {{name: string, portrait: string, detail: string, result: string}} Player
 */

// Browsers refuse to change the address as often as a slider moves.
const ADDRESS_MS = 300;

/** @type {{moves: string[], players: Record<Side, Player>, verdict: string}} */
const { moves, players, verdict } = pageData("replay-start");
const board = new Board(find("#game"));
const playhead = new Playhead(moves.length, draw);
let addressTimer = 0;

function draw() {
  const { ply } = playhead;
  const before = board.state.moves.length;
  board.show({ moves: moves.slice(0, ply) });
  drawPlayers();
  drawMoveList(find(".moves"), moves, ply, (chosen) => playhead.goTo(chosen));
  if (ply === 0) find(".moves").scrollTo(0, 0);
  drawControls(playhead, describe(ply));
  if (ply === before) return;
  if (ply === before + 1) playSound(isWall(moves[before]) ? "wall" : "move");
  if (document.activeElement !== slider()) announce(describe(ply));
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${ply}`), ADDRESS_MS);
}

function drawPlayers() {
  const { wallsLeft, turn } = layoutAfter(board.state.moves);
  const isOver = playhead.ply === moves.length;
  for (const side of SIDES) {
    const isTop = (side === "blue") === board.state.flipped;
    const toMove = !isOver && turn === side;
    const status = isOver ? players[side].result : toMove ? gettext("To move") : "";
    const view = { ...players[side], side, toMove, status, wallsLeft: wallsLeft[side] };
    drawPlayerBar(find(isTop ? ".player--top" : ".player--bottom"), view);
  }
}

/** @param {number} ply */
function describe(ply) {
  if (ply === 0) return gettext("The starting position.");
  const move = describeMove(SIDES[(ply - 1) % 2], moves[ply - 1]);
  const words = gettext("Move %(ply)s of %(all)s: %(move)s", { ply, all: moves.length, move });
  return ply === moves.length ? `${words} ${verdict}` : words;
}

function followAddress() {
  const ply = /^#(\d*)$/.exec(location.hash || "#")?.[1];
  playhead.goTo(ply === undefined ? playhead.ply : Number(ply));
}

board.show({ portraits: { blue: players.blue.portrait, orange: players.orange.portrait } });
listenToControls(playhead, () => {
  board.show({ flipped: !board.state.flipped });
  draw();
});
addEventListener("hashchange", followAddress);
followAddress();
// The arrow keys walk the moves, so Tab need not stop at each of them.
for (const move of findAll(".moves__move")) move.tabIndex = -1;
