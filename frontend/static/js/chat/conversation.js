/** This page's copy of a room's chat, kept in step with the server. */

/**
 * @typedef {object} Message
 * @property {number} number
 * @property {number} seat
 * @property {string} at
 * @property {string} [text]
 * @property {string} [phrase]
 * @property {string} [key] the sender's own name for it
 *
 * @typedef {object} ChatState
 * @property {number} last the number of the room's latest message, shown or not
 * @property {number} read
 * @property {boolean} muted
 * @property {{code: string, message: string} | null} closed
 * @property {Message[]} messages
 * @property {boolean} has_earlier
 */

export class Conversation {
  /** @type {ChatState} */
  state = { last: 0, read: 0, muted: false, closed: null, messages: [], has_earlier: false };
  isLoaded = false;
  #session;
  #onChange;

  /**
   * @param {import("../rooms/session.js").RoomSession} session
   * @param {(arrived: Message[]) => void} onChange given what the other player has just said
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
    session.listen((message) => {
      if (message.type === "said") this.#takeMessage(message);
      else if (message.type === "chat") this.#takeState(message);
      else if (["hello", "chat_changed"].includes(message.type)) this.sync();
      else if (message.type === "snapshot" && message.game && this.#awaitsGame) this.sync();
      else if (message.type === "pong" && message.chat !== this.state.last) this.sync();
    });
  }

  /** @param {Message} message */
  isMine = ({ seat }) => this.#session.mySeats.includes(seat);

  get #awaitsGame() {
    return !this.isLoaded || this.state.closed?.code === "not_started";
  }

  get unread() {
    const { messages, read } = this.state;
    return messages.filter((each) => each.number > read && !this.isMine(each)).length;
  }

  /** @param {number} [before] asks for the messages before this one, and not the latest */
  sync(before) {
    return this.#session.send({ type: "sync_chat", before });
  }

  markRead() {
    if (!this.unread) return;
    this.state.read = this.state.last;
    this.#session.send({ type: "read_chat", number: this.state.read });
  }

  /** @param {Message} message */
  #takeMessage(message) {
    const { last, messages, muted } = this.state;
    if (message.number > last + 1) this.sync();
    if (message.number !== last + 1) return;
    this.state.last = message.number;
    if (muted && !this.isMine(message)) return;
    messages.push(message);
    this.#onChange(this.isMine(message) ? [] : [message]);
  }

  /** @param {ChatState & {before: number | null}} fresh */
  #takeState(fresh) {
    const old = this.state;
    const first = fresh.messages[0]?.number;
    if (fresh.before) {
      if (fresh.before !== old.messages[0]?.number) return;
      old.messages.unshift(...fresh.messages);
      old.has_earlier = fresh.has_earlier;
      return this.#onChange([]);
    }
    const known = Math.max(old.last, fresh.read);
    const arrived = fresh.messages.filter((each) => each.number > known && !this.isMine(each));
    const overlap = old.messages.findIndex(({ number }) => number === first);
    // Earlier messages that the player has asked for stay, as long as they join on.
    if (fresh.has_earlier && overlap > 0 && fresh.muted === old.muted) {
      fresh.messages.unshift(...old.messages.slice(0, overlap));
      fresh.has_earlier = old.has_earlier;
    }
    this.state = fresh;
    this.isLoaded = true;
    this.#onChange(arrived);
  }
}
