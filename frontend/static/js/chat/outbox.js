/** The player's messages, from Send until the server has stored or refused them. */

import { readStored, writeStored } from "../lib/storage.js";

/** @typedef {{key: string, text?: string, phrase?: string}} Unsent */

export class Outbox {
  /** @type {Unsent[]} */
  unsent;
  /** @type {Map<number, Unsent>} what has gone out on this line, by its command's id */
  #awaited = new Map();
  #session;
  #storageKey;

  /**
   * @param {import("../rooms/session.js").RoomSession} session
   * @param {string} storageKey
   * @param {(message: Unsent, error?: {code: string, message: string}) => void} onAnswer
   */
  constructor(session, storageKey, onAnswer) {
    this.#session = session;
    this.#storageKey = storageKey;
    this.unsent = this.#stored();
    session.listen((reply) => {
      if (reply.type === "hello") this.#awaited.clear();
      if (reply.type === "hello" || reply.type === "pong") return this.#sendAll();
      const message = this.#awaited.get(reply.id);
      if (!message) return;
      this.#awaited.delete(reply.id);
      if (reply.code === "unavailable") return; // the next heartbeat sends it again
      this.forget(message.key);
      onAnswer(message, reply.type === "error" ? reply : undefined);
    });
    this.#sendAll();
  }

  /** @param {{text: string} | {phrase: string}} content */
  add(content) {
    // The server stores one message for a key, however often it is sent.
    const message = { ...content, key: crypto.getRandomValues(new Uint32Array(2)).join("-") };
    this.unsent.push(message);
    this.#store([...this.#stored(), message]);
    this.#sendAll();
  }

  /** @param {string} key */
  forget(key) {
    this.unsent = this.unsent.filter((each) => each.key !== key);
    this.#store(this.#stored().filter((each) => each.key !== key));
  }

  #sendAll() {
    for (const message of this.unsent) {
      if ([...this.#awaited.values()].includes(message)) continue;
      const id = this.#session.nextId();
      if (this.#session.send({ type: "say", id, ...message })) this.#awaited.set(id, message);
    }
  }

  /** @returns {Unsent[]} with those of the player's other tabs */
  #stored() {
    return readStored("localStorage", this.#storageKey) ?? [];
  }

  /** @param {Unsent[]} messages */
  #store(messages) {
    writeStored("localStorage", this.#storageKey, messages.length ? messages : null);
  }
}
