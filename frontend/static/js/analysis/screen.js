/** Joins an analysis to the board, the panels and the server's answers. */

import { disableSteps } from "../archive/controls.js";
import { Board } from "../board/board.js";
import { isWall, SIDES } from "../board/geometry.js";
import { drawPlayerBar } from "../board/player-bar.js";
import { positionAfter } from "../board/position.js";
import { sideName } from "../board/text.js";
import { listenToTypedMoves } from "../board/typed-move.js";
import { find, findAll, showCases, update } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce, toast } from "../lib/notices.js";
import { ignoreSecondTap } from "../lib/presses.js";
import { playSound } from "../lib/sound.js";
import { overlayOf } from "../review/overlay.js";
import { legalMoves, PositionCache } from "../review/position-cache.js";
import { chancesText, readRoutes, routeLength } from "../review/text.js";
import { announcer } from "./announcements.js";
import { drawBestLines, readBestLines } from "./best-lines.js";
import { listenToControls } from "./controls.js";
import { listenToDialogs } from "./dialogs.js";
import { Editor } from "./editor.js";
import { Session } from "./session.js";
import { variationList } from "./variations.js";
import { drawWallList, readWallCount, wallMap } from "./wall-map.js";

/** @import { Analysis } from "./analysis.js" */

export class Screen {
  /** @type {Record<string, boolean>} the aids that have been asked for */
  #shows = { master: false, routes: false, walls: false };
  /** @type {Map<string, {rules: PositionCache, advice: PositionCache}>} by starting position */
  #caches = new Map();
  #board = new Board(find("#game"), (move) => this.#onMove(move));
  #drawVariations = variationList((line) => this.#act((it) => it.goTo(line)));
  #announceChanges = announcer();
  #session;
  #editor;

  /** @param {import("./session.js").PageData} page */
  constructor(page) {
    const draw = () => this.#draw();
    this.#session = new Session(page, find(".player--bottom").matches(".side--orange"), draw);
    this.#editor = new Editor(this.#session, draw);
    listenToControls(this.#steps(), () => !this.#editor.setup);
    listenToTypedMoves(this.#board, find("#typed-move"));
    listenToDialogs(this.#session, draw, () => Boolean(this.#answers().facts?.is_over));
    find("#wall-orientation").addEventListener("change", draw);
  }

  start() {
    addEventListener("hashchange", () => this.#session.start());
    if (history.state?.setup) this.#editor.set(history.state.setup);
    this.#session.start();
  }

  /** @returns {Record<string, () => void>} */
  #steps() {
    /** @param {string} aid */
    const toggle = (aid) => () => {
      this.#shows[aid] = !this.#shows[aid];
      this.#draw();
    };
    return {
      first: () => this.#act((it) => it.goTo([])),
      back: () => this.#act((it) => it.goTo(it.line.slice(0, -1))),
      forward: () => this.#act((it) => it.goTo(it.lineToEnd.slice(0, it.line.length + 1))),
      last: () => this.#act((it) => it.goTo(it.lineToEnd)),
      previous: () => this.#act((it) => it.switchVariation(-1)),
      next: () => this.#act((it) => it.switchVariation(1)),
      promote: () => this.#act((it) => it.promote()) && announce(gettext("Promoted.")),
      delete: () => {
        // The move before it is now on the board, and must not go too.
        ignoreSecondTap();
        if (this.#act((it) => it.remove())) toast(gettext("Deleted. Undo brings it back."));
      },
      undo: () => this.#act((it) => it.undo()) && announce(gettext("Taken back.")),
      flip: () => this.#act(() => (this.#session.flipped = !this.#session.flipped)),
      edit: () =>
        this.#editor.open(positionAfter(this.#board.state.moves, this.#board.state.setup)),
      master: toggle("master"),
      routes: toggle("routes"),
      walls: toggle("walls"),
    };
  }

  /**
   * @param {(analysis: Analysis) => unknown} action
   * @returns {boolean} whether it changed the record
   */
  #act(action) {
    const session = this.#session;
    const { analysis, isLoading } = session;
    const { record, line } = analysis;
    if (isLoading) return false;
    action(analysis);
    if (analysis.record === record) session.saveSoon();
    else session.save();
    const move = analysis.line.length === line.length + 1 && analysis.node.move;
    if (move) playSound(isWall(move) ? "wall" : "move");
    this.#draw();
    return analysis.record !== record;
  }

  /** @param {string} move */
  #onMove(move) {
    if (!this.#editor.setup) return void this.#act((it) => it.play([...it.line, move]));
    const { pointer } = this.#board.state;
    this.#editor.place(move);
    if (!isWall(move)) return;
    // The wall stays in hand, for the next one.
    this.#board.chooseTool("wall");
    if (move[2] === "v") this.#board.rotateWall();
    if (pointer === "keys") this.#board.previewWall(move, pointer);
  }

  /** What the server has said of the position on the board. Whatever is missing is sent for. */
  #answers() {
    const { analysis, page, isLoading } = this.#session;
    const { line, record, node } = analysis;
    const fen = record.start?.fen ?? "";
    const newCache = () => new PositionCache(page.urls, fen, () => this.#draw());
    // Apart, so that a move can still be made while advice is refused.
    const { rules, advice } = this.#caches.get(fen) ?? { rules: newCache(), advice: newCache() };
    this.#caches.set(fen, { rules, advice });
    rules.setShownLine(line);
    advice.setShownLine(line);
    /** @param {string} aid */
    const wants = (aid) => this.#shows[aid] && !isLoading && !this.#editor.setup;
    const facts = isLoading ? null : rules.facts(line);
    // With the next position at hand, the board keeps up with a step.
    if (facts && node.children.length) rules.facts([...line, node.children[0].move]);
    return {
      facts,
      routes: wants("routes") ? facts?.routes : undefined,
      lines: wants("master") ? advice.bestLines(line) : null,
      walls: wants("walls") ? advice.walls(line) : null,
      problem:
        this.#session.problem ||
        rules.problem ||
        (wants("master") || wants("walls") ? advice.problem : ""),
    };
  }

  #draw() {
    const { analysis, flipped } = this.#session;
    const answers = this.#answers();
    const { lines, walls, routes, problem } = answers;
    const setup = this.#editor.setup ?? analysis.setup;
    if (setup !== this.#board.state.setup) this.#board.show({ setup });
    this.#board.show({
      flipped,
      ...(this.#editor.setup ? this.#editor.shown : this.#shown(answers)),
    });
    this.#drawPlayers(answers);
    this.#drawSections(problem);
    this.#drawVariations(analysis);
    drawBestLines(lines, analysis, (move) => this.#onMove(move));
    drawWallList(walls, positionAfter(analysis.line, analysis.setup).turn);
    const said = [
      lines && readBestLines(lines),
      walls && readWallCount(walls),
      routes && readRoutes(routes),
    ];
    this.#announceChanges(analysis, [problem, ...said.map((words) => words || "")]);
  }

  /**
   * @param {Answers} answers
   * @returns {Partial<import("../board/board.js").Shown>}
   */
  #shown({ facts, routes, lines, walls }) {
    const { line: moves, setup } = this.#session.analysis;
    const marks = overlayOf({ setup, moves, routes, next: lines?.[0]?.best });
    return {
      moves,
      legal: legalMoves(facts),
      sharesArrows: true,
      overlay: (flipped) => {
        const { tool, orientation } = this.#board.state;
        const chosen = find("#wall-orientation :checked").getAttribute("value") ?? "";
        const map = walls && wallMap(walls, tool === "wall" ? orientation : chosen, flipped);
        return [...marks(flipped), ...(map ? [map] : [])];
      },
    };
  }

  /** @param {Answers} answers */
  #drawPlayers({ facts, routes, lines }) {
    const { moves, setup, flipped, portraits } = this.#board.state;
    const { wallsLeft, turn } = positionAfter(moves, setup);
    const players = this.#editor.setup ? [] : this.#session.analysis.record.players;
    const isOver = !this.#editor.setup && facts?.is_over;
    SIDES.forEach((side, index) => {
      const toMove = !isOver && turn === side;
      const isHome = isOver && facts.routes[side].length === 1;
      const status = toMove ? gettext("To move") : isHome ? gettext("Won") : "";
      const bar = {
        side,
        toMove,
        name: players[index] || sideName(side),
        portrait: portraits[side],
        wallsLeft: wallsLeft[side],
        detail: chancesText(lines?.[0] ?? null, side),
        status: routes ? routeLength(routes[side]) : status || (players[index] ? "" : " "),
      };
      drawPlayerBar(bar, flipped);
    });
  }

  /** @param {string} problem */
  #drawSections(problem) {
    const { line, node, tree, canUndo } = this.#session.analysis;
    const editing = Boolean(this.#editor.setup);
    /** @type {Record<string, boolean>} */
    const shown = {
      editing,
      analysing: !editing,
      master: !editing && this.#shows.master && !problem,
      walls: !editing && this.#shows.walls && !problem,
      problem: !editing && Boolean(problem),
    };
    showCases(shown);
    for (const opener of findAll("#game .toolbar > [data-opens]")) {
      opener.toggleAttribute("disabled", this.#session.isLoading);
    }
    update(find(".analysis__problem"), { textContent: problem });
    find("#game").classList.toggle("analysis--editing", editing);
    for (const [aid, isOn] of Object.entries(this.#shows)) {
      document.querySelector(`[data-step="${aid}"]`)?.setAttribute("aria-pressed", String(isOn));
    }
    const [isFirst, isLast] = [!line.length, !node.children.length];
    disableSteps({ first: isFirst, back: isFirst, forward: isLast, last: isLast });
    disableSteps({ delete: isFirst, promote: !tree.branchOf(line), undo: !canUndo });
  }
}

/**
 * @typedef {object} Answers
 * @property {import("../review/api.js").Facts | null} facts
 * @property {import("../review/api.js").Facts["routes"]} [routes]
 * @property {import("../review/api.js").BestLine[] | null} lines
 * @property {import("../review/api.js").WallEffects | null} walls
 */
