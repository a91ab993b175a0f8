/** A WebSocket that keeps itself up: it pings, notices silence, and reconnects. */

import { find, html } from "./dom.js";
import { reloadUnlessLeaving } from "./forms.js";
import { request } from "./http.js";
import { toast } from "./notices.js";

const PING_MS = 5000;
const TIMEOUT_MS = 4000;
const HANDSHAKE_MS = 3 * TIMEOUT_MS;
const LONGEST_WAIT_MS = 4000;
const OVER_LIMIT_WAIT_MS = 30_000;
const IDENTITY_CHANGED = 4001;
const GONE = 4004;
const OVER_LIMIT = 4029;

export class LiveSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {AbortController | undefined} */
  #probe;
  #failures = 0;
  #retryTimer = 0;
  #silenceTimer = 0;
  /** @type {HTMLElement | null} why the server will not have this socket */
  #notice = null;
  #path;
  #onMessage;
  #onStatus;
  #onTurnedAway;

  /**
   * @param {string | (() => string)} path a function is asked again for each connection
   * @param {(message: any) => void} onMessage
   * @param {(isUp: boolean) => void} [onStatus]
   * @param {() => void} [onTurnedAway] the player or the room is no longer the one on this page
   */
  constructor(path, onMessage, onStatus = () => {}, onTurnedAway = reloadUnlessLeaving) {
    this.#path = typeof path === "string" ? () => path : path;
    this.#onMessage = onMessage;
    this.#onStatus = onStatus;
    this.#onTurnedAway = onTurnedAway;
    this.#connect();
    setInterval(() => this.send({ type: "ping" }), PING_MS);
    const wake = () => (this.#socket ? this.send({ type: "ping" }) : this.#reconnect());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("online", wake);
    addEventListener("pageshow", ({ persisted }) => persisted && wake());
    addEventListener("offline", () => this.#drop());
    addEventListener("pagehide", () => this.#drop());
  }

  /**
   * The server answers every message, so silence after one means that the line is dead.
   * @param {object} message
   * @returns {boolean} whether it went out
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#silenceTimer ||= setTimeout(() => this.#drop(), TIMEOUT_MS);
    return true;
  }

  /**
   * Firefox holds back a new socket after each one that failed, by up to a minute. A fetch that
   * fails costs nothing, so a fetch finds out whether the server is back.
   */
  async #reconnect() {
    clearTimeout(this.#retryTimer);
    this.#probe?.abort();
    this.#probe = new AbortController();
    const { signal } = this.#probe;
    const timeout = Math.min(this.#failures * TIMEOUT_MS, HANDSHAKE_MS);
    const { status } = await request("/healthz", { cache: "no-store", signal, timeout });
    if (signal.aborted) return;
    // A proxy answers 5xx for a site that is down, and may answer 4xx to keep the address private.
    if (status > 0 && status < 500) this.#connect();
    else this.#retry();
  }

  #connect() {
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = new WebSocket(`${scheme}://${location.host}${this.#path()}`);
    this.#socket = socket;
    this.#silenceTimer = setTimeout(() => this.#drop(), HANDSHAKE_MS);
    socket.onmessage = ({ data }) => {
      this.#stopWaiting();
      const message = JSON.parse(data);
      if (message.code === "too_many_sockets") {
        this.#explain(message.message);
        return this.#drop(OVER_LIMIT_WAIT_MS); // A late close would look like a dead line.
      }
      if (message.code === "too_fast") toast(message.message);
      this.#notice?.remove();
      this.#failures = 0;
      this.#onStatus(true);
      this.#onMessage(message);
    };
    socket.onclose = ({ code }) => {
      if (code === OVER_LIMIT) this.#drop(OVER_LIMIT_WAIT_MS);
      else if (code !== IDENTITY_CHANGED && code !== GONE) this.#drop();
      else this.#giveUp();
    };
  }

  /** If the page stays, it tries again only when the player comes back to its tab. */
  #giveUp() {
    this.#stopWaiting();
    this.#socket = null;
    this.#onTurnedAway();
  }

  /** @param {string} sentence stays until the socket is let in; a page shows it once */
  #explain(sentence) {
    if (document.querySelector("#over-limit")) return;
    const attributes = { id: "over-limit", class: "page messages", role: "alert" };
    this.#notice = html("div", attributes, html("p", { class: "notice error" }, sentence));
    find("#main").before(this.#notice);
  }

  /** @param {number} [wait] */
  #drop(wait) {
    if (!this.#socket) return;
    this.#stopWaiting();
    this.#socket.onmessage = null;
    this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#onStatus(false);
    this.#retry(wait);
  }

  /** @param {number} [wait] milliseconds before the next try; coming back to the tab cuts it short */
  #retry(wait = Math.min(LONGEST_WAIT_MS, 250 * 2 ** this.#failures)) {
    this.#failures++;
    // The jitter spreads the crowd that comes back after a server restart.
    this.#retryTimer = setTimeout(() => this.#reconnect(), wait * (0.5 + Math.random() / 2));
  }

  #stopWaiting() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
  }
}
