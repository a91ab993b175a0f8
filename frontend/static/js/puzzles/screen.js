/** Draws the game's state into the page. */

import { find, findAll, html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { KEEPER, updateCard } from "./cards.js";
import { squareLabel, statusNote } from "./descriptions.js";
import { carried, offered } from "./gestures.js";
import { drawResult, routeOf } from "./result.js";

/** @import { Game, Note } from "./game.js" */
/** @import { Film, Scene } from "./types.js" */

export class Screen {
  /**
   * @param {HTMLElement} root
   * @param {Game} game
   * @param {import("./grid.js").Grid} grid
   * @param {import("./card-strip.js").CardStrip} cardStrip
   * @param {import("./overview.js").Overview} overview
   */
  constructor(root, game, grid, cardStrip, overview) {
    this.root = root;
    this.game = game;
    this.grid = grid;
    this.cardStrip = cardStrip;
    this.overview = overview;
    this.par = Number(root.dataset.par) || Infinity;
  }

  draw() {
    const { game } = this;
    const { state, scene, chosen } = game;
    const note = statusNote(game);
    const loss = state.film.frames.at(-1)?.loss;
    const marks = { flagged: note.square ?? loss?.square, hinted: state.hint?.square };
    const route = state.status === "goal" ? routeOf(state.film) : undefined;
    game.pitch.draw(scene, { chosen, lit: this.#lit(), plans: game.plans, route, ...marks });
    this.#drawAround(game.isPlacing ? "placing" : state.status, scene, state.film, game.moves);
    this.say(note);
    if (state.status === "goal") drawResult(game, this.par);
    this.#enable("bench", chosen in state.places && chosen in scene.attackers);
    this.#enable("undo", game.moves > 0 || game.hasTeammates);
    this.#enable("hint", state.status === "playing" && !state.hint?.pending && !state.hint?.isLast);
    find('[data-do="kickoff"]').classList.toggle("button--primary", !state.unready);
    this.#drawWaysBack();
    for (const button of findAll('[data-do="share"]')) button.hidden = !state.daily;
    find("[data-outdated]").hidden = !state.outdated;
  }

  #drawWaysBack() {
    const { status, stuck, blame, outdated } = this.game.state;
    const isPrimary = (status === "lost" && !blame) || stuck;
    find('[data-do="undo"]').classList.toggle("button--primary", isPrimary);
    find(`[data-do="${outdated ? "retry" : "renew"}"]`).hidden = true;
    const rewind = find('[data-do="rewind"]');
    rewind.hidden = !blame;
    if (!blame) return;
    rewind.textContent = gettext("Before move %(move)s", { move: blame.move });
    this.#markReaction(blame);
  }

  /**
   * @param {Film} film
   * @param {Scene} scene
   * @param {number} count
   */
  drawReplay(film, scene, count) {
    this.drawChoice(false);
    this.#drawAround("replay", scene, film, count);
  }

  /**
   * For a card that is chosen during a replay.
   * @param {boolean} isMoving
   */
  drawChoice(isMoving) {
    const { pitch, scene, chosen, plans } = this.game;
    if (!isMoving) pitch.draw(scene, { chosen, plans });
    this.#showChosen();
  }

  /** @param {Note} note */
  say({ text, tone = "plain" }) {
    const status = find("[data-status]");
    status.textContent = text;
    status.dataset.tone = tone;
  }

  /** @param {import("./types.js").Fired} reaction */
  showReaction(reaction) {
    this.say({ text: reaction.text, tone: "reaction" });
    this.#markReaction(reaction);
  }

  /** @param {{name: string, index: number}} reaction */
  #markReaction({ name, index }) {
    const card = this.cardStrip.cards.get(name);
    card?.querySelector(`[data-reaction="${index}"]`)?.classList.add("is-firing");
  }

  #lit() {
    const { state, chosen, isPlacing } = this.game;
    const pairs = isPlacing
      ? (state.places[chosen] ?? []).map((square) => [square, "place"])
      : offered(this.game).map(({ square, kind }) => [square, kind]);
    return Object.fromEntries(pairs);
  }

  /**
   * Everything but the pitch, for the game and for a replay alike.
   * @param {string} phase
   * @param {Scene} scene
   * @param {Film} film
   * @param {number} count
   */
  #drawAround(phase, scene, film, count) {
    const { best, hinted, armed } = this.game.state;
    this.root.dataset.phase = phase;
    for (const part of findAll("[data-in]", this.root)) {
      part.hidden = !part.dataset.in?.split(" ").includes(phase);
    }
    for (const item of findAll(".is-firing")) item.classList.remove("is-firing");
    find("[data-moves]").textContent = String(count);
    find("[data-moves]").classList.toggle("is-over", count > this.par);
    find("[data-best]").textContent = best ? `${best.moves}${best.hinted ? "*" : ""}` : "–";
    find("[data-best]").title = best?.hinted ? gettext("With a hint") : "";
    find("[data-high]").hidden = !scene.high;
    find("[data-hinted]").hidden = !hinted;
    this.#drawCards(scene, phase === "replay" ? {} : armed);
    for (const [square, button] of this.grid.buttons) {
      button.ariaLabel = squareLabel(this.game, square);
      button.classList.toggle("is-draggable", !!carried(this.game, square));
    }
    const lines = film.frames.slice(0, count).map(({ text, reactions }) => {
      return html("li", {}, text, ...reactions.map((fired) => html("small", {}, fired.text)));
    });
    const log = find("[data-log]");
    log.replaceChildren(...lines);
    log.scrollTop = log.scrollHeight;
  }

  /**
   * @param {Scene} scene
   * @param {Record<string, number[]>} armed
   */
  #drawCards(scene, armed) {
    const { attackers, defenders, used } = scene;
    /** @type {Record<string, string>} */
    const squares = { ...attackers, ...defenders, [KEEPER]: this.game.teams.goalkeeper.square };
    for (const [name, card] of this.cardStrip.cards) {
      updateCard(card, squares[name] ?? gettext("Bench"), used[name] ?? [], armed[name]);
    }
    this.overview.draw(scene, armed);
    this.#showChosen();
  }

  #showChosen() {
    this.cardStrip.show(this.game.chosen);
    this.overview.show(this.game.chosen);
  }

  /**
   * Not `disabled`, which would drop the keyboard's focus.
   * @param {string} command
   * @param {boolean} isEnabled
   */
  #enable(command, isEnabled) {
    for (const button of findAll(`[data-do="${command}"]`))
      button.ariaDisabled = String(!isEnabled);
  }
}
