/** The attempt as the page knows it, and the commands that change it. */

import { RequestError } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { playFrame } from "./animation.js";
import { ask, NoAnswer } from "./api.js";
import { changeWords, statusNote } from "./descriptions.js";
import { GivenUp } from "./link.js";
import { PressQueue } from "./press-queue.js";
import { plansOf } from "./reaction-plans.js";
import { frameWords, sceneAt } from "./replay.js";

/** @import { Cause, Film, Scene, State, Teams } from "./types.js" */
/** @typedef {{text: string, tone?: string, square?: string | null}} Note */

const HINT_POLL_MS = 500;
const HINT_RETRY_MS = 8000;

/**
 * @param {string} command
 * @param {State} before
 * @param {State} after
 */
function isOutcomeOf(command, before, after) {
  const moves = before.film.frames.length;
  const rewind = (before.blame?.move ?? 0) - 1;
  const expected = { place: 0, retry: 0, act: moves + 1, undo: moves - 1, rewind }[command];
  return after.revision === before.revision + 1 && after.film.frames.length === expected;
}

export class Game extends EventTarget {
  /** Placement really ends with the first action; until then this only says what a tap means. */
  kickedOff = false;
  chosen = "";
  /** Whether an action is playing out on the pitch, which must not be redrawn meanwhile. */
  isMoving = false;
  /** What the status line says instead of its usual prompt. @type {Note | null} */
  note = null;
  /** Where a replay stands, while it has the pitch. @type {{scene: Scene, count: number} | null} */
  replayed = null;
  queue = new PressQueue((error) => this.#fail(error));
  #wasAskedFor = false;
  #poll = 0;

  /**
   * @param {{teams: Teams, state: State}} data
   * @param {import("./pitch.js").Pitch} pitch
   * @param {import("./link.js").Link} link
   */
  constructor({ teams, state }, pitch, link) {
    super();
    this.link = link;
    this.teams = teams;
    this.pitch = pitch;
    this.state = state;
    this.#adopt(state);
    this.#chooseNaturally();
  }

  get scene() {
    return this.replayed?.scene ?? sceneAt(this.state.film);
  }

  get moves() {
    return this.state.film.frames.length;
  }

  get hasTeammates() {
    return this.teams.attackers.length > 1;
  }

  get isPlacing() {
    return !this.moves && !this.kickedOff && this.hasTeammates;
  }

  /** The reactions to draw: those of a defender whom the player has chosen. */
  get plans() {
    return this.#wasAskedFor ? plansOf(this.teams, this.scene, this.chosen) : [];
  }

  /** @param {string} [type] */
  #emit(type = "change") {
    this.dispatchEvent(new Event(type));
  }

  /** @param {Note} note */
  say(note) {
    this.note = note;
    announce(note.text);
    this.#emit();
  }

  /** @param {string} name */
  choose(name) {
    this.chosen = name;
    this.#wasAskedFor = true;
    this.note = null;
    this.#emit();
    this.#emit("choose");
  }

  /** Whom a hint names, the next to place, the one with the ball, or whoever ended the attempt. */
  #chooseNaturally() {
    const { hint, blame } = this.state;
    if (hint?.name) return this.#turnTo(hint.name, hint.placing);
    const { attackers, holder } = this.scene;
    const waiting = Object.keys(this.state.places).find((name) => !attackers[name]);
    const last = this.state.film.frames.at(-1);
    this.#wasAskedFor = false;
    this.chosen = (this.isPlacing && waiting) || holder || blame?.name || last?.actor || "";
  }

  /** @param {State} state */
  #adopt(state) {
    const isNewHint = state.hint && state.hint.text !== this.state.hint?.text;
    this.state = state;
    if (state.unready) this.kickedOff = false;
    this.#awaitHint(HINT_POLL_MS);
    if (isNewHint) this.#followHint();
  }

  /** @param {number} ms */
  #awaitHint(ms) {
    clearTimeout(this.#poll);
    if (this.state.hint?.pending) this.#poll = setTimeout(() => this.refresh(), ms);
  }

  #followHint() {
    const { hint } = this.state;
    if (!hint) return;
    this.note = null;
    announce(hint.text);
    if (hint.name) this.#turnTo(hint.name, hint.placing);
  }

  /**
   * Get ready for the tap that a hint asks for.
   * @param {string} name
   * @param {boolean} isPlacing
   */
  #turnTo(name, isPlacing) {
    this.chosen = name;
    this.kickedOff = !isPlacing;
    this.#wasAskedFor = false;
  }

  /**
   * The reply, if the command was carried out; otherwise the page has been told why not.
   * @param {string} command
   * @param {object} [details]
   */
  async #send(command, details) {
    const { revision } = this.state;
    const reply = await this.link.send({ command, revision, ...details });
    this.note = null;
    // The first try did arrive, and only its answer was lost.
    const isOwnChange = reply.wasResent && isOutcomeOf(command, this.state, reply.state);
    if (!reply.rejection && (!reply.stale || isOwnChange)) return reply;
    this.#adopt(reply.state);
    if (reply.rejection) this.#refuse(reply.rejection);
    else this.#catchUp();
    return null;
  }

  /** @param {Cause} cause */
  #refuse({ text, square }) {
    playSound("refused");
    this.say({ text, square, tone: "bad" });
  }

  #catchUp() {
    this.queue.dropWaiting();
    this.#chooseNaturally();
    this.say({ text: gettext("This attempt had moved on. Here is where it stands.") });
  }

  /** Pick up a hint that has arrived, or what another tab has done. */
  async refresh() {
    const known = this.state;
    // This timer stands only if the request fails.
    this.#awaitHint(HINT_RETRY_MS);
    try {
      // Outside the queue, so that no press waits for it.
      const { state } = await ask(this.link.url);
      if (this.state !== known) return;
      if (this.queue.isBusy) return this.#awaitHint(HINT_POLL_MS);
      this.#adopt(state);
      if (state.revision !== known.revision) this.#catchUp();
      else this.#emit();
    } catch (error) {
      const isNews = this.state.hint?.pending || !(error instanceof NoAnswer);
      if (isNews && this.state === known) this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    if (error instanceof RequestError) this.say({ text: error.message, tone: "bad" });
    else if (!(error instanceof GivenUp)) reportError(error);
  }

  /**
   * @param {string} name
   * @param {string | null} square null is the bench
   */
  async place(name, square) {
    const wasWaiting = !this.scene.attackers[name];
    this.chosen = name;
    const reply = await this.#send("place", { name, square });
    if (!reply) return;
    this.#adopt(reply.state);
    playSound("move");
    if (!square) announce(gettext("%(name)s is on the bench.", { name }));
    else announce(gettext("%(name)s is on %(square)s.", { name, square }));
    const names = Object.keys(this.state.places);
    const next = names.slice(names.indexOf(name)).find((other) => !this.scene.attackers[other]);
    this.choose(this.state.hint?.name || (wasWaiting && next) || name);
  }

  kickOff() {
    if (this.state.unready) return this.#refuse(this.state.unready);
    this.kickedOff = true;
    this.chosen = this.scene.holder ?? "";
    announce(gettext("Kick-off."));
    this.choose(this.chosen);
  }

  /**
   * @param {string} action
   * @param {{isChoice?: boolean}} options whether the taps after it make sense if it is refused
   */
  async act(action, { isChoice = false } = {}) {
    const before = this.scene;
    const reply = await this.#send("act", { action });
    if (!reply && !isChoice) this.queue.dropWaiting();
    const frame = reply?.state.film.frames.at(-1);
    if (!reply || !frame) return;
    this.kickedOff = true;
    announce([frameWords(frame), ...changeWords(before, frame.scene)].join(" "));
    this.isMoving = true;
    await playFrame(this.pitch, before, frame, (reaction) => {
      this.dispatchEvent(new CustomEvent("reaction", { detail: reaction }));
    });
    this.isMoving = false;
    this.#adopt(reply.state);
    this.#chooseNaturally();
    playSound(
      /** @type {const} */ ({ goal: "win", lost: "lose", playing: "move" })[this.state.status],
    );
    this.#emit();
    this.#emit("acted");
  }

  async undo() {
    if (!this.moves) return this.retry();
    this.kickedOff = true;
    await this.#goBack("undo", gettext("Took back one action."));
  }

  /** Back to just before the pass that set off the reaction that lost the attempt. */
  async rewind() {
    this.kickedOff = true;
    await this.#goBack("rewind", gettext("Back to just before the reaction."));
  }

  async retry() {
    this.kickedOff = false;
    await this.#goBack("retry", gettext("Back to the line-up."));
    if (this.state.outdated) location.reload();
  }

  /**
   * @param {string} command
   * @param {string} words
   */
  async #goBack(command, words) {
    const reply = await this.#send(command);
    if (!reply) return;
    this.#adopt(reply.state);
    this.#chooseNaturally();
    announce(`${words} ${statusNote(this).text}`);
    this.#emit();
  }

  async hint() {
    const reply = await this.#send("hint", { after: this.state.hint?.id ?? null });
    if (!reply) return;
    this.state.hint = null;
    this.#adopt(reply.state);
    this.#emit();
  }

  /** @returns {Promise<Film | undefined>} */
  async solution() {
    const reply = await this.#send("solution");
    if (reply) this.#adopt(reply.state);
    return reply?.solution;
  }
}
