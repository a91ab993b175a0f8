/**
 * Steps through a game: the board, the players' bars, the move list, the controls and the address.
 * A replay uses it as it is. A page that shows more, such as a review, extends it.
 */

import { Board } from "../board/board.js";
import { clamp, isWall, moverOf, SIDES } from "../board/geometry.js";
import { drawMoveList } from "../board/move-list.js";
import { drawPlayerBar } from "../board/player-bar.js";
import { positionAfter, setupOf } from "../board/position.js";
import { describeMove } from "../board/text.js";
import { find, findAll } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { drawControls, listenToControls, slider } from "./controls.js";

/** @import { Side } from "../board/geometry.js" */
/**
 * @typedef {{name: string, portrait: string, detail: string, result: string}} Player
 *
 * @typedef {object} Game
 * @property {import("../board/position.js").Start | null} start
 * @property {string[]} moves
 * @property {boolean} is_bare_position
 * @property {Record<Side, Player>} players
 * @property {string} verdict
 */

export const MOVE_MS = 900;
// Browsers refuse to change the address as often as a slider moves.
const ADDRESS_MS = 300;

export class Viewer {
  /** How many of the game's moves have been played. */
  ply = 0;
  /** @type {string[] | null} every move from the start, while the player is trying their own */
  variation = null;
  #playTimer = 0;
  #addressTimer = 0;

  /** @param {Game} game */
  constructor(game) {
    const { blue, orange } = game.players;
    this.game = game;
    this.setup = setupOf(game.start);
    this.board = new Board(find("#game"), (move) => this.setVariation([...this.line, move]));
    // The server has put the player's own side at the bottom, if they like it there.
    const flipped = find(".player--bottom").matches(".side--orange");
    const portraits = { blue: blue.portrait, orange: orange.portrait };
    this.board.show({ setup: this.setup, flipped, portraits });
  }

  /** Goes to the move that the address names, now and whenever that changes. */
  start() {
    listenToControls(this);
    addEventListener("hashchange", () => this.followAddress());
    this.followAddress();
  }

  followAddress() {
    const ply = /^#(\d*)(?:$|\/)/.exec(location.hash || "#")?.[1];
    this.goTo(ply === undefined ? this.ply : Number(ply));
  }

  get hash() {
    return `#${this.ply}`;
  }

  /** The moves on the board. */
  get line() {
    return this.variation ?? this.game.moves.slice(0, this.ply);
  }

  /** The moves in the list. */
  get listed() {
    return this.variation ?? this.game.moves;
  }

  get isPlaying() {
    return this.#playTimer !== 0;
  }

  /** @returns {Record<string, () => void>} what each `data-step` button, and its key, does */
  steps() {
    return {
      first: () => this.goTo(0),
      back: () => this.goTo(this.ply - 1),
      forward: () => this.goTo(this.ply + 1),
      last: () => this.goTo(this.game.moves.length),
      play: () => this.#togglePlaying(),
      flip: () => {
        this.board.show({ flipped: !this.board.state.flipped });
        this.update();
      },
    };
  }

  /** @param {number} ply stops at either end */
  goTo(ply) {
    clearInterval(this.#playTimer);
    this.#playTimer = 0;
    this.ply = clamp(ply, 0, this.game.moves.length);
    this.setVariation(null);
  }

  /** @param {string[] | null} variation null goes back to the game */
  setVariation(variation) {
    this.variation = variation;
    this.update();
  }

  /** @param {number} plies how many moves of the variation to keep */
  takeBackTo(plies) {
    if (this.variation) this.setVariation(this.variation.slice(0, Math.max(plies, 0)));
  }

  /** Call it after any change. */
  update() {
    const { line } = this;
    const before = this.board.state.moves.length;
    this.draw();
    if (line.length === before + 1) playSound(isWall(line[before]) ? "wall" : "move");
    this.report(before);
  }

  draw() {
    const { line } = this;
    this.board.show({ moves: line, ...this.boardExtras() });
    this.#drawPlayers();
    drawControls(this);
    linkToAnalysis(line);
    const { listed } = this;
    drawMoveList(find(".moves"), listed, this.setup.first, line.length, (ply) =>
      this.variation ? this.setVariation(listed.slice(0, ply)) : this.goTo(ply),
    );
  }

  /**
   * Tells screen readers and the address bar what has changed.
   * @param {number} before how many moves were on the board
   */
  report(before) {
    if (this.ply === before) return;
    this.announcePly();
    this.saveInAddress();
  }

  announcePly() {
    // The slider speaks for itself.
    if (document.activeElement !== slider()) announce(this.describePly());
  }

  describePly() {
    const { ply } = this;
    const { moves, verdict } = this.game;
    if (ply === 0) return gettext("The starting position.");
    const move = describeMove(moverOf(ply, this.setup.first), moves[ply - 1]);
    const words = gettext("Move %(ply)s of %(all)s: %(move)s", { ply, all: moves.length, move });
    return ply === moves.length ? `${words} ${verdict}` : words;
  }

  saveInAddress() {
    const { hash } = this;
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => history.replaceState(null, "", hash), ADDRESS_MS);
  }

  /** @returns {Partial<import("../board/board.js").Shown>} what the board has besides its moves */
  boardExtras() {
    return {};
  }

  /**
   * @param {Side} _side
   * @returns {{detail?: string, status?: string}} what its bar says in place of the usual words
   */
  barText(_side) {
    return {};
  }

  #drawPlayers() {
    const { wallsLeft, turn } = positionAfter(this.line, this.setup);
    const isOver = !this.game.is_bare_position && this.line.join() === this.game.moves.join();
    for (const side of SIDES) {
      const player = this.game.players[side];
      const toMove = !isOver && turn === side;
      const status = isOver ? player.result : toMove ? gettext("To move") : "";
      const view = { ...player, side, toMove, status, wallsLeft: wallsLeft[side] };
      drawPlayerBar({ ...view, ...this.barText(side) }, this.board.state.flipped);
    }
  }

  /** Playing from the last position starts again. */
  #togglePlaying() {
    if (this.isPlaying) return this.goTo(this.ply);
    this.#playTimer = setInterval(() => this.#advance(), MOVE_MS);
    if (this.ply === this.game.moves.length) this.ply = -1;
    this.#advance();
  }

  #advance() {
    this.ply += 1;
    if (this.ply >= this.game.moves.length) this.goTo(this.ply);
    else this.setVariation(null);
  }
}

/** @param {string[]} line */
function linkToAnalysis(line) {
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("a[data-analysis]"))) {
    const query = new URLSearchParams(link.search);
    query.set("moves", line.join(" "));
    link.search = String(query);
  }
}
