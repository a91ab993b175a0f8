/** Opens the site socket on every page of someone who has a player, and follows who that is. */

import { find, findAll } from "../lib/dom.js";
import { reloadUnlessLeaving } from "../lib/forms.js";
import { LiveSocket } from "../lib/socket.js";

const page = find("#running-game").dataset;
// A visitor becomes a guest at their first game, which may be after some of their pages loaded.
const tabs = new BroadcastChannel("wallpass:player");

export class SiteSocket {
  /** @type {LiveSocket | undefined} */
  #socket;
  #wasLetIn = false;
  /** @type {((message: any) => void)[]} */
  #listeners = [];

  constructor() {
    if ("hasPlayer" in page) this.#open();
    else tabs.addEventListener("message", () => this.#open(), { once: true });
  }

  /**
   * @param {(message: any) => void} listener is given the server's messages, and two of this
   *   page's own: `down` for a lost line, and `turned_away` when its player is no longer here
   */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {object} message */
  send(message) {
    return this.#socket?.send(message) ?? false;
  }

  #open() {
    this.#socket = new LiveSocket(
      "/ws/site/",
      (message) => this.#receive(message),
      (isUp) => isUp || this.#receive({ type: "down" }),
      () => this.#reload() || this.#receive({ type: "turned_away" }),
    );
  }

  /** @param {any} message */
  #receive(message) {
    if (message.type === "state") {
      if (!this.#wasLetIn) tabs.postMessage(null);
      this.#wasLetIn = true;
      if ((message.username ?? "") !== page.username && this.#reload()) return;
    }
    for (const listener of this.#listeners) listener(message);
  }

  /**
   * Somebody else is using this browser now. An account's page may be private, so it always goes.
   * A guest's stays if it would lose typed text, repeat a POST, or only be turned away again.
   * @returns {boolean} whether the page will reload
   */
  #reload() {
    const stays = !page.username && (!this.#wasLetIn || "posted" in page || hasTypedText());
    if (!stays) reloadUnlessLeaving();
    return !stays;
  }
}

function hasTypedText() {
  /** @type {HTMLInputElement[]} */
  const fields = findAll("main :is(input, textarea):read-write");
  return fields.some(({ value }) => value);
}
