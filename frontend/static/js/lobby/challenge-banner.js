/** The strip in the header: a friend's challenge, or the answer to one's own. */

import { find, findAll } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { announce, toast } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { readStored, writeStored } from "../lib/storage.js";

/**
 * @typedef {object} Challenge
 * @property {number} id
 * @property {"open" | "accepted" | "declined"} status
 * @property {string} name the other player's
 * @property {string} room this and the rest are absent once it is declined
 * @property {string} time_control
 * @property {string} label the time control in words
 * @property {boolean} rated
 * @property {string} url
 * @property {string} accept_url
 * @property {string} decline_url
 */

const ANSWERS = {
  open: ["accept", "decline"],
  accepted: ["play", "dismiss"],
  declined: ["dismiss"],
};
// A game that is waiting comes first, and old news last.
const ORDER = ["accepted", "open", "declined"];

export class ChallengeBanner {
  /** What the strip says; empty while it is hidden. */
  headline = "";
  /** @type {Challenge[]} */
  #queue = [];
  /** @type {Set<number>} answers that were dismissed here, which the server may not have heard */
  #dismissed = new Set();
  #form;
  #dismiss;

  /**
   * @param {HTMLFormElement} form
   * @param {(id: number) => void} dismiss tells the server that an answer has been seen
   */
  constructor(form, dismiss) {
    this.#form = form;
    this.#dismiss = dismiss;
    find('[data-answer="decline"]', form).addEventListener("click", () => this.#decline());
    find('[data-answer="dismiss"]', form).addEventListener("click", () => {
      if (this.#queue[0]) this.#dismissed.add(this.#queue[0].id);
      this.show(this.#queue);
    });
    form.addEventListener("pointerleave", () => this.show(this.#queue));
  }

  /** @param {Challenge[]} challenges */
  show(challenges) {
    const here = challenges.find(({ url }) => url === location.pathname);
    if (here?.status === "accepted") this.#dismiss(here.id);
    for (const { id } of challenges) if (this.#dismissed.has(id)) this.#dismiss(id);
    // What the player is about to answer keeps its place.
    const held = this.#form.matches(":hover, :has(:focus-visible)") ? this.#queue[0]?.id : null;
    /** @param {Challenge} challenge */
    const rank = ({ id, status }) => (id === held ? -1 : ORDER.indexOf(status));
    this.#queue = challenges
      .filter((challenge) => challenge !== here && !this.#dismissed.has(challenge.id))
      .sort((a, b) => rank(a) - rank(b) || a.id - b.id);
    this.#draw();
  }

  /** @param {string} room where the player has moved, or the game has ended */
  gameBegun(room) {
    this.#queue = this.#queue.filter((each) => each.status !== "accepted" || each.room !== room);
    this.#draw();
  }

  #draw() {
    const [challenge] = this.#queue;
    this.#form.hidden = !challenge;
    this.headline = challenge ? headline(challenge) : "";
    if (!challenge) return;
    const slow = slowTerms(challenge);
    find("strong", this.#form).textContent = slow ? this.headline : challenge.name;
    find("small", this.#form).textContent = slow || detail(challenge);
    this.#form.action = challenge.accept_url ?? "";
    find('[data-answer="play"]', this.#form).setAttribute("href", challenge.url ?? "/");
    for (const control of findAll("[data-answer]", this.#form)) {
      control.hidden = !ANSWERS[challenge.status].includes(control.dataset.answer ?? "");
    }
    // It rings once, not again on every page that the player goes to.
    const key = `${challenge.id} ${challenge.status}`;
    if (readStored("sessionStorage", "call") === key) return;
    writeStored("sessionStorage", "call", key);
    announce(this.headline);
    playSound("notify");
  }

  async #decline() {
    const [challenge] = this.#queue;
    const button = find('[data-answer="decline"]', this.#form);
    if (!challenge || button.ariaBusy) return;
    button.ariaBusy = "true";
    const { ok } = await request(challenge.decline_url, { body: {} });
    button.ariaBusy = null;
    if (!ok) toast(gettext("The challenge could not be declined. Try again."));
  }
}

/** @param {Challenge} challenge */
function headline({ status, name }) {
  if (status === "open") return gettext("%(name)s challenges you", { name });
  if (status === "accepted") return gettext("%(name)s accepted your challenge", { name });
  return gettext("%(name)s declined your challenge", { name });
}

/**
 * The terms of an open challenge to a game over days, which need a line to themselves; else empty.
 * @param {Challenge} challenge
 */
function slowTerms({ status, time_control, label, rated }) {
  if (status !== "open" || !time_control.endsWith("d")) return "";
  return rated ? `${gettext("rated")}, ${label}` : label;
}

/**
 * The line under the name. A phone has room for about 24 letters.
 * @param {Challenge} challenge
 */
function detail({ status, time_control, rated }) {
  if (status === "accepted") return gettext("accepted your challenge");
  if (status === "declined") return gettext("declined your challenge");
  const terms = [rated ? gettext("rated") : "", time_control].filter(Boolean).join(" ");
  return terms ? gettext("challenges: %(terms)s", { terms }) : gettext("challenges you");
}
