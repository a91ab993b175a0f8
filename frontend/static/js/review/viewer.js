/** A viewer with Master's review beside it, in which the player may try moves of their own. */

import { MOVE_MS, Viewer } from "../archive/viewer.js";
import { listenToTypedMoves } from "../board/typed-move.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce, toast } from "../lib/notices.js";
import { announcer } from "./announcements.js";
import { drawChart } from "./chart.js";
import { overlayOf } from "./overlay.js";
import { drawPanel } from "./panel.js";
import { legalMoves, PositionCache } from "./position-cache.js";
import { followReview } from "./progress.js";
import { drawSummary, turningPoint } from "./summary.js";
import { chancesText, commentOnMove, routeLength, spoken } from "./text.js";

/** @import { Game } from "../archive/viewer.js" */
/** @import { Review, Urls } from "./api.js" */

// After the game's move: how many of its moves are kept, and those that were tried from there.
const TRIED = /^#\d+\/(\d+)((?:-[a-i][1-9][hv]?)*)$/;

export class ReviewViewer extends Viewer {
  showsRoutes = false;
  /** Until the player goes anywhere, a finished review opens at its turning point. */
  #isUntouched = !/^#\d+/.test(location.hash);
  #lineTimer = 0;
  /** @type {string[]} the variation, and what was taken back or is still to be played of it */
  #wholeLine = [];
  #announceChanges = announcer(this);

  /** @param {Game & {is_played_out: boolean, own_sides: string[], review: Review, urls: Urls}} start */
  constructor({ review, urls, is_played_out, own_sides, ...game }) {
    super(game);
    this.review = review;
    this.urls = urls;
    this.isPlayedOut = is_played_out;
    this.ownSides = own_sides;
    this.cache = new PositionCache(urls, game.start?.fen, () => this.update());
  }

  start() {
    listenToTypedMoves(this.board, find("#typed-move"));
    super.start();
    if (this.review.status === "done") this.#showReview(this.review);
    else followReview(this.urls, (review) => this.#showReview(review));
  }

  followAddress() {
    const [, kept, tried] = TRIED.exec(location.hash) ?? [];
    super.followAddress();
    if (kept)
      this.setVariation([...this.game.moves.slice(0, Number(kept)), ...tried.split("-").slice(1)]);
  }

  get listed() {
    return this.variation ? this.#wholeLine : super.listed;
  }

  get hash() {
    if (!this.variation) return super.hash;
    return `${super.hash}/${[this.sharedPlies, ...this.variation.slice(this.sharedPlies)].join("-")}`;
  }

  /** A mistake is tried again from the position before it, and so is a game's last move. */
  get lineToTryFrom() {
    return this.mark || this.isFinal ? this.line.slice(0, -1) : this.line;
  }

  /** How many of the moves on the board are the game's own. */
  get sharedPlies() {
    return this.pliesSharedBy(this.line);
  }

  /** @param {readonly string[]} line */
  pliesSharedBy(line) {
    const parting = line.findIndex((move, ply) => move !== this.game.moves[ply]);
    return parting === -1 ? line.length : parting;
  }

  get mark() {
    return this.variation ? undefined : this.review.marks.find(({ ply }) => ply === this.ply);
  }

  /** Null until Master has given it. */
  get appraisal() {
    const { line } = this;
    const reviewed = this.sharedPlies === line.length ? this.review.positions[line.length] : null;
    if (!reviewed) return this.variation && this.cache.opinion(line);
    const mark = this.review.marks.find(({ ply }) => ply === line.length + 1);
    return mark ? { ...reviewed, best: mark.better } : reviewed;
  }

  /** Null until the server has sent them, and while nothing on the page needs them. */
  get facts() {
    return this.variation || this.showsRoutes ? this.cache.facts(this.line) : null;
  }

  get routes() {
    return this.showsRoutes ? this.facts?.routes : undefined;
  }

  /** The last position of a game that was played to its end: nothing can follow it. */
  get isFinal() {
    if (this.sharedPlies === this.game.moves.length && this.isPlayedOut) return true;
    return Boolean(this.facts?.is_over);
  }

  steps() {
    return {
      ...super.steps(),
      mistake: () => this.#nextMistake(),
      try: () => this.setVariation(this.variation ? null : this.lineToTryFrom),
      refute: () => this.#playOut(this.line, this.mark?.refutation),
      better: () => this.#playOut(this.line.slice(0, -1), this.mark?.better_line),
      undo: () => this.takeBackTo(this.line.length - 1),
      redo: () => this.variation && this.#stepOn(),
      routes: () => {
        this.showsRoutes = !this.showsRoutes;
        this.update();
      },
    };
  }

  /** @type {Viewer["setVariation"]} */
  setVariation(variation) {
    const { moves } = this.game;
    clearTimeout(this.#lineTimer);
    if (variation && !this.variation) find(".board").scrollIntoView({ block: "nearest" });
    const isWithin = variation?.every((move, ply) => move === this.#wholeLine[ply]);
    if (!isWithin) this.#wholeLine = variation ?? [];
    this.cache.setShownLine(variation ?? moves.slice(0, this.ply));
    // With the neighbours at hand, the routes keep up with a step.
    if (this.showsRoutes && !variation) {
      for (const ply of [this.ply + 1, Math.max(this.ply - 1, 0)]) {
        this.cache.facts(moves.slice(0, ply));
      }
    }
    super.setVariation(variation);
  }

  draw() {
    super.draw();
    drawPanel(this);
  }

  /** @type {Viewer["boardExtras"]} */
  boardExtras() {
    const { line: moves, setup, variation, facts, routes, mark } = this;
    return {
      legal: variation ? legalMoves(facts) : null,
      isLive: Boolean(variation),
      overlay: overlayOf({ setup, moves, routes, mark, next: variation && this.appraisal?.best }),
    };
  }

  /** @type {Viewer["report"]} */
  report(before) {
    this.#announceChanges(before);
    this.#isUntouched &&= !this.line.length && !this.variation;
    if (!this.#isUntouched) this.saveInAddress();
  }

  describePly() {
    const comment = commentOnMove(this.review, this.game.moves, this.ply, this.setup.first, spoken);
    return [super.describePly(), ...comment].filter(Boolean).join(" ");
  }

  /** @type {Viewer["barText"]} */
  barText(side) {
    const { appraisal, routes } = this;
    return {
      detail: chancesText(appraisal, side),
      ...(routes && { status: routeLength(routes[side]) }),
    };
  }

  /** @param {Review} review */
  #showReview(review) {
    this.review = review;
    drawChart(review, this.game.moves.length);
    this.update();
    if (review.status !== "done") return;
    drawSummary(review, this.game, (plies) => {
      this.#goToNextOf(plies);
      find(".board").scrollIntoView({ block: "nearest" });
    });
    announce(`${gettext("The review is ready.")} ${turningPoint(review, this.game)}`);
    if (this.#isUntouched && review.turning_point) this.goTo(review.turning_point);
  }

  /**
   * One move at a time, until the player does anything else.
   * @param {string[]} line
   * @param {string[]} [moves]
   */
  #playOut(line, moves = []) {
    if (!moves.length) return;
    this.#wholeLine = [...line, ...moves];
    /** @param {number} plies */
    const show = (plies) => {
      this.setVariation(this.#wholeLine.slice(0, plies));
      if (plies < this.#wholeLine.length) this.#lineTimer = setTimeout(show, MOVE_MS, plies + 1);
    };
    show(line.length + 1);
  }

  #stepOn() {
    this.setVariation(this.#wholeLine.slice(0, this.line.length + 1));
  }

  #nextMistake() {
    const { marks, status } = this.review;
    if (marks.length) this.#goToNextOf(marks.map(({ ply }) => ply));
    else if (status === "done") toast(gettext("Master found no mistakes."));
  }

  /** @param {number[]} plies at least one; after the last comes the first */
  #goToNextOf(plies) {
    this.goTo(plies.find((ply) => ply > this.ply) ?? plies[0]);
  }
}
