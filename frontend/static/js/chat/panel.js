/** The chat's panel: beside the board on a large screen, and elsewhere in a sheet that is opened. */

import { button, find, html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { Composer } from "./composer.js";
import { Log } from "./log.js";
import { Outbox } from "./outbox.js";

/** @import { Conversation, Message } from "./conversation.js" */
/** @import { Unsent } from "./outbox.js" */

const PAUSE_MS = 30 * 60_000;
const SAME_PHRASE_MS = 2000;
const LATE_PUSH_MS = 500;

/** @type {Promise<unknown> | undefined} */
let styles;

export function loadStyles() {
  styles ??= new Promise((resolve, reject) => {
    const link = html("link", { rel: "stylesheet", href: find("#chat").dataset.styles ?? "" });
    link.onload = resolve;
    link.onerror = () => {
      styles = undefined;
      reject();
    };
    document.head.append(link);
  });
  return styles;
}

export class Panel {
  #root = find("#chat");
  #dock = find(".chat-dock");
  /** @type {HTMLDialogElement} */
  #sheet = find("#chat-sheet");
  #log = new Log(find(".chat__log"));
  #lastPhrase = { phrase: "", at: 0 };
  #session;
  #conversation;
  #words;
  #outbox;
  #composer;
  #onShown;

  /**
   * @param {import("../rooms/session.js").RoomSession} session
   * @param {Conversation} conversation
   * @param {{phrases: Record<string, string>, storage_key: string, longest: number}} start
   * @param {(message: Pick<Message, "seat" | "text" | "phrase">) => {name: string, text: string}} words
   * @param {() => void} onShown
   */
  constructor(session, conversation, start, words, onShown) {
    this.#session = session;
    this.#conversation = conversation;
    this.#words = words;
    const form = this.#root.querySelector("form");
    this.#composer =
      form && new Composer(form, start, (text) => this.#say({ text }), this.#explain);
    this.#outbox = new Outbox(session, `${start.storage_key}:unsent`, this.#takeAnswer);
    for (const [phrase, label] of Object.entries(start.phrases)) {
      find(".chat__phrases").append(button(label, () => this.#sayPhrase(phrase)));
    }
    find(".chat__mute").addEventListener("click", () => {
      this.#needLine(session.send({ type: "mute_chat", muted: !conversation.state.muted }));
      conversation.sync(); // The push that says so could be lost.
    });
    find(".chat__earlier").addEventListener("click", () => {
      find(".chat__log").focus();
      this.#needLine(conversation.sync(conversation.state.messages[0]?.number));
    });
    this.#root.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !this.#sheet.open) find(".board__canvas").focus();
    });
    this.#sheet.addEventListener("close", () => this.#sheet.open || this.#dock.append(this.#root));
    addEventListener("resize", () => this.#dock.checkVisibility() && this.#sheet.close());
    session.listen(() => this.#drawTurn());
    this.#onShown = onShown;
    this.#root.hidden = false;
  }

  get isShown() {
    return this.#root.checkVisibility();
  }

  open() {
    if (!this.#dock.checkVisibility()) {
      this.#sheet.prepend(this.#root);
      this.#sheet.showModal();
    }
    // On a phone, the field would bring up a keyboard over the messages and the phrases.
    const field = matchMedia("(pointer: fine)").matches ? this.#composer?.field : null;
    (field?.checkVisibility() ? field : find(".chat__log")).focus();
    this.#log.scrollToEnd();
    this.#conversation.sync();
    this.#onShown();
  }

  draw() {
    const { muted, closed, has_earlier } = this.#conversation.state;
    find(".chat__mute span").textContent = muted ? gettext("Unmute") : gettext("Mute");
    find(".chat__earlier").hidden = !has_earlier;
    find(".chat__phrases").hidden = closed !== null;
    this.#composer?.field.form?.toggleAttribute("hidden", closed !== null);
    const lines = this.#lines();
    find(".chat__note").textContent = this.#note(lines.length === 0);
    this.#log.show(lines);
    this.#drawTurn();
  }

  /** The sheet lies over the player's own bar. */
  #drawTurn() {
    find(".chat__turn").hidden = !this.#session.canMove;
  }

  /** @param {boolean} isEmpty */
  #note(isEmpty) {
    const { muted, closed } = this.#conversation.state;
    if (closed) return closed.message;
    if (muted) return gettext("Muted. You will not see your opponent's messages.");
    if (!isEmpty || !this.#conversation.isLoaded) return "";
    return this.#composer
      ? gettext("Only you and your opponent see this chat.")
      : gettext("In a quick match, you talk in ready-made phrases.");
  }

  /** @returns {import("./log.js").Line[]} */
  #lines() {
    const { messages } = this.#conversation.state;
    const stored = messages.map((message, place) => {
      const { number, at } = message;
      const isMine = this.#conversation.isMine(message);
      const pause = Date.parse(at) - Date.parse(messages[place - 1]?.at ?? "1970");
      const time = pause > PAUSE_MS ? at : undefined;
      return {
        ...this.#words(message),
        id: `${number} ${at} ${time}`,
        kind: /** @type {"mine" | "theirs"} */ (isMine ? "mine" : "theirs"),
        time,
        reportUrl: isMine ? undefined : `${this.#root.dataset.reportUrl}&message=${number}`,
      };
    });
    const [seat] = this.#session.mySeats;
    const unsent = this.#outbox.unsent
      .filter((message) => !this.#isStored(message))
      .map((message) => ({
        ...this.#words({ ...message, seat }),
        id: message.key,
        kind: /** @type {const} */ ("unsent"),
      }));
    return [...stored, ...unsent];
  }

  /** @param {Unsent} message */
  #isStored({ key }) {
    return this.#conversation.state.messages.some((each) => each.key === key);
  }

  /** @param {string} phrase said once, though it is tapped twice */
  #sayPhrase(phrase) {
    const last = this.#lastPhrase;
    if (phrase === last.phrase && Date.now() - last.at < SAME_PHRASE_MS) return;
    this.#lastPhrase = { phrase, at: Date.now() };
    this.#explain("");
    this.#say({ phrase });
  }

  /** @param {{text: string} | {phrase: string}} content */
  #say(content) {
    this.#outbox.add(content);
    this.#log.scrollToEnd();
    this.draw();
  }

  /** @type {(message: Unsent, error?: {code: string, message: string}) => void} */
  #takeAnswer = (message, error) => {
    if (!error) {
      announce(gettext("Sent."));
      // The push is normally just behind its acknowledgement.
      setTimeout(() => this.#isStored(message) || this.#conversation.sync(), LATE_PUSH_MS);
      return;
    }
    if (message.text) this.#composer?.putBack(message.text);
    this.#explain(error.message, true);
    this.draw();
    this.#conversation.sync(); // The chat may have been closed.
  };

  /** @param {boolean} wasSent */
  #needLine(wasSent) {
    this.#explain(wasSent ? "" : gettext("You are offline. Try again soon."), true);
  }

  /** @type {(sentence: string, isSpoken?: boolean) => void} */
  #explain = (sentence, isSpoken = false) => {
    find(".chat__status").textContent = sentence;
    if (sentence && isSpoken) announce(sentence);
  };
}
