/** What a replay and a review both show of a finished game, and the address that keeps its place. */

import { SIDES } from "../board/geometry.js";
import { layoutAfter } from "../board/layout.js";
import { drawMoveList } from "../board/move-list.js";
import { drawPlayerBar } from "../board/player-bar.js";
import { describeMove } from "../board/words.js";
import { find, findAll } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/**
 * @typedef {import("../board/geometry.js").Side} Side
 * @typedef {import("./playhead.js").Playhead} Playhead
 * @typedef {{name: string, portrait: string, detail: string, result: string}} Player
 * @typedef {{moves: string[], players: Record<Side, Player>, verdict: string}} Game
 */

// Browsers refuse to change the address as often as a slider moves.
const ADDRESS_MS = 300;
let addressTimer = 0;

/** @param {Game} game */
export const portraitsOf = ({ players }) => ({
  blue: players.blue.portrait,
  orange: players.orange.portrait,
});

/**
 * @param {Game} game
 * @param {import("../board/board.js").BoardState} state
 * @param {(side: Side) => {detail?: string, status?: string}} [instead] of the usual words
 */
export function drawPlayers(game, { moves, flipped }, instead = () => ({})) {
  const { wallsLeft, turn } = layoutAfter(moves);
  const isOver = moves.join() === game.moves.join();
  for (const side of SIDES) {
    const player = game.players[side];
    const toMove = !isOver && turn === side;
    const status = isOver ? player.result : toMove ? gettext("To move") : "";
    const view = { ...player, side, toMove, status, wallsLeft: wallsLeft[side], ...instead(side) };
    drawPlayerBar(find((side === "blue") === flipped ? ".player--top" : ".player--bottom"), view);
  }
}

/**
 * @param {readonly string[]} moves
 * @param {number} shown
 * @param {(shown: number) => void} onChoose
 */
export function drawMoves(moves, shown, onChoose) {
  drawMoveList(find(".moves"), moves, shown, onChoose);
  if (shown === 0) find(".moves").scrollTo(0, 0);
  // The arrow keys walk the moves, so Tab need not stop at each of them.
  for (const move of findAll(".moves__move:not([tabindex])")) move.tabIndex = -1;
}

/**
 * @param {Game} game
 * @param {number} ply
 */
export function describePly({ moves, verdict }, ply) {
  if (ply === 0) return gettext("The starting position.");
  const move = describeMove(SIDES[(ply - 1) % 2], moves[ply - 1]);
  const words = gettext("Move %(ply)s of %(all)s: %(move)s", { ply, all: moves.length, move });
  return ply === moves.length ? `${words} ${verdict}` : words;
}

/** @param {number} ply */
export function keepInAddress(ply) {
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${ply}`), ADDRESS_MS);
}

/** @param {Playhead} playhead goes to the address's move, now and whenever that changes */
export function followAddress(playhead) {
  function follow() {
    const ply = /^#(\d*)$/.exec(location.hash || "#")?.[1];
    playhead.goTo(ply === undefined ? playhead.ply : Number(ply));
  }
  addEventListener("hashchange", follow);
  follow();
}
