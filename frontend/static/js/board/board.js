/**
 * The board of every game and replay: one state, the intents that change it, one redraw a frame.
 * It knows no rules. Whoever owns it says which moves are legal, and is told which one was chosen.
 */

import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce, toast } from "../lib/notices.js";
import { ignoreSecondTap } from "../lib/presses.js";
import { playSound } from "../lib/sound.js";
import { drawControls } from "./controls.js";
import { readPreview, readSquare } from "./descriptions.js";
import { Drawing } from "./drawing.js";
import { keepFocus } from "./focus.js";
import { centreOf, moveAt, rotated, shifted } from "./geometry.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { KICK_OFF, positionAfter } from "./position.js";
import { drawMoveButtons, listenToReadAloud } from "./read-aloud.js";
import { wallFault } from "./text.js";

/**
 * @typedef {object} Legal
 * @property {string[]} pawnMoves
 * @property {Record<string, string> | null} illegalWalls reasons by wall; null with no walls left
 * @property {boolean} [isFree] any square may be chosen, as when a position is set up
 *
 * @typedef {object} Shown what the owner sets
 * @property {import("./position.js").Setup} setup
 * @property {readonly string[]} moves
 * @property {Record<import("./geometry.js").Side, string>} portraits
 * @property {boolean} flipped
 * @property {Legal | null} legal null when no move may be made here
 * @property {string} whyNoMove said to whoever tries then, if the reason is not plain to see
 * @property {boolean} isLive the arrow keys are the board's even while no move may be made
 * @property {boolean} sharesArrows they are the owner's, until Shift or a wall is taken up
 * @property {(flipped: boolean) => SVGElement[]} overlay extra marks, drawn over the pawns
 *
 * @typedef {object} Input what the player's hands set
 * @property {"move" | "wall"} tool
 * @property {string} orientation
 * @property {string | null} preview
 * @property {"mouse" | "drag" | "touch" | "keys"} pointer what put the preview there
 * @property {string | null} cursor the keyboard's square
 *
 * @typedef {Shown & Input} BoardState
 */

/** @type {Pick<Input, "tool" | "preview" | "cursor">} */
const AT_REST = { tool: "move", preview: null, cursor: null };

export class Board {
  /** @type {Readonly<BoardState>} */
  state = {
    setup: KICK_OFF,
    moves: [],
    portraits: { blue: "ronaldo", orange: "messi" },
    flipped: false,
    legal: null,
    whyNoMove: "",
    isLive: false,
    sharesArrows: false,
    overlay: () => [],
    orientation: "h",
    pointer: "mouse",
    ...AT_REST,
  };
  #frame = 0;
  #redraw;
  #onMove;
  #onBadTry;

  /**
   * @param {HTMLElement} root holds board/_board.html and, if moves are made, board/_tools.html
   * @param {(move: string) => void} [onMove]
   * @param {(move: string, isAiming?: boolean) => void} [onBadTry] explains illegal moves, in the
   *   board's place. `isAiming` is for a wall under a finger, which may yet be moved or rotated.
   */
  constructor(root, onMove = () => {}, onBadTry = undefined) {
    /** @type {SVGSVGElement} */
    const canvas = find(".board__canvas", root);
    const drawing = new Drawing(canvas, canvas.dataset);
    this.#onMove = onMove;
    this.#onBadTry = onBadTry;
    this.#redraw = () => {
      this.#frame = 0;
      drawing.draw(this.state);
      drawControls(root, canvas, this.state);
      drawMoveButtons(root, this.state);
    };
    listenToPointer(this, root, canvas);
    listenToKeyboard(this, canvas);
    listenToReadAloud(this, root, canvas);
    keepFocus(root, canvas);
    addEventListener("resize", () => this.#change({}));
  }

  /** @param {Partial<Shown>} shown */
  show(shown) {
    const isNewTurn = shown.moves && shown.moves.join() !== this.state.moves.join();
    const isTurnOver = shown.legal === null && this.state.legal !== null;
    if (shown.setup) this.#change({ ...AT_REST, orientation: "h" });
    this.#change(isNewTurn || isTurnOver ? { ...shown, ...AT_REST } : shown);
  }

  /**
   * @param {"move" | "wall"} tool
   * @param {boolean} [byKeyboard] starts a wall beside the player's pawn
   */
  chooseTool(tool, byKeyboard = false) {
    if (tool === "wall" && !this.state.legal?.illegalWalls) {
      return this.#refuse(gettext("No walls left."));
    }
    const { flipped, orientation } = this.state;
    const start = moveAt(centreOf(this.#cursorOrPawn(), flipped), flipped, orientation);
    this.#change({ ...AT_REST, tool });
    if (!byKeyboard) return;
    announce(tool === "wall" ? gettext("Placing a wall.") : gettext("Moving the pawn."));
    this.previewWall(start, "keys");
  }

  /**
   * @param {string | null} preview
   * @param {Input["pointer"]} pointer
   */
  previewWall(preview, pointer) {
    const { state } = this;
    if (state.tool !== "wall" || (preview === state.preview && pointer === state.pointer)) return;
    this.#change({ preview, pointer });
    if (!preview || pointer === "mouse" || pointer === "drag") return;
    announce(readPreview(preview, this.#fault(preview)));
    // A finger cannot press OK on an illegal wall, so its preview is as far as a try goes.
    if (pointer === "touch" && this.#fault(preview)) this.#onBadTry?.(preview, true);
  }

  rotateWall() {
    const { tool, orientation, preview, pointer } = this.state;
    if (tool !== "wall") return;
    this.#change({ orientation: orientation === "h" ? "v" : "h" });
    this.previewWall(preview && rotated(preview), pointer);
  }

  confirmWall() {
    if (this.state.preview) this.placeWall(this.state.preview);
  }

  /**
   * @param {string} wall
   * @returns {boolean} whether it was played
   */
  placeWall(wall) {
    const fault = this.state.legal?.illegalWalls ? this.#fault(wall) : gettext("No walls left.");
    if (fault) this.#refuse(fault, wall);
    else this.#play(wall);
    return !fault;
  }

  /**
   * @param {string} square
   * @param {boolean} [isDeliberate] says so if the square is out of reach; a stray tap does not
   * @returns {boolean} whether it was played
   */
  movePawn(square, isDeliberate = false) {
    const { legal } = this.state;
    const isLegal = Boolean(legal?.isFree || legal?.pawnMoves.includes(square));
    if (isLegal) this.#play(square);
    else if (this.state.whyNoMove) toast(this.state.whyNoMove);
    else if (!isDeliberate) this.#onBadTry?.(square);
    else this.#refuse(gettext("The pawn cannot go to %(square)s.", { square }), square);
    return isLegal;
  }

  /** @param {import("./geometry.js").Point} direction */
  stepCursor(direction) {
    const { tool, preview, flipped } = this.state;
    if (tool === "wall") {
      if (preview) this.previewWall(shifted(preview, direction, flipped), "keys");
      else this.chooseTool("wall", true);
      return;
    }
    const cursor = shifted(this.#cursorOrPawn(), direction, flipped);
    this.#change({ cursor });
    announce(readSquare(this.state, cursor));
  }

  #cursorOrPawn() {
    const { pawns, turn } = positionAfter(this.state.moves, this.state.setup);
    return this.state.cursor ?? pawns[turn];
  }

  /** @param {string} wall */
  #fault(wall) {
    const reason = this.state.legal?.illegalWalls?.[wall];
    return reason ? wallFault(reason) : "";
  }

  /** @param {string} move */
  #play(move) {
    ignoreSecondTap();
    this.#change(AT_REST);
    this.#onMove(move);
  }

  /**
   * @param {string} why
   * @param {string} [move]
   */
  #refuse(why, move) {
    if (move && this.#onBadTry) return this.#onBadTry(move);
    playSound("refused");
    toast(why);
  }

  /** @param {Partial<BoardState>} changes */
  #change(changes) {
    this.state = { ...this.state, ...changes };
    this.#frame ||= requestAnimationFrame(this.#redraw);
  }
}
