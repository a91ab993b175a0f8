/** A room's chat: the unread mark and what is heard. The panel is loaded when it is first shown. */

import { isShortcut } from "../board/keyboard.js";
import { find, pageData } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { announce, toast } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { readStored } from "../lib/storage.js";
import { session } from "../rooms/main.js";
import { seatName } from "../rooms/players.js";
import { Conversation } from "./conversation.js";

/** @import { Message } from "./conversation.js" */

const PEEK_MS = 5000;
const start = pageData("chat-start");
const [opener, peek, dock] = [find(".chat-button"), find(".chat-peek"), find(".chat-dock")];
const conversation = new Conversation(session, (arrived) => {
  draw();
  if (arrived.length) tell(arrived);
});
/** @type {import("./panel.js").Panel | undefined} */
let panel;
let peekTimer = 0;

/** @param {Pick<Message, "seat" | "text" | "phrase">} message */
const words = ({ seat, text, phrase = "" }) => ({
  name: seatName(session.snapshot.seats[seat]),
  text: text ?? start.phrases[phrase],
});

function draw() {
  panel?.draw();
  if (panel?.isShown && !document.hidden) conversation.markRead();
  const { unread } = conversation;
  const mark = find("b", opener);
  mark.hidden = !unread;
  mark.textContent = unread > 9 ? "9+" : String(unread);
  peek.hidden ||= !unread;
  opener.ariaLabel = unread
    ? ngettext("Chat, %(count)s unread message", "Chat, %(count)s unread messages", unread)
    : gettext("Chat");
}

/** @param {Message[]} arrived */
function tell(arrived) {
  playSound("message");
  for (const message of arrived.slice(-3)) {
    const { name, text } = words(message);
    announce(`${name}: ${text}`);
    peek.textContent = text;
  }
  peek.hidden = !conversation.unread;
  clearTimeout(peekTimer);
  peekTimer = setTimeout(() => peek.toggleAttribute("hidden", true), PEEK_MS);
}

async function loadPanel() {
  const { Panel, loadStyles } = await import("./panel.js");
  await loadStyles();
  panel ??= new Panel(session, conversation, start, words, draw);
  draw();
  return panel;
}

const sayOffline = () => toast(gettext("You are offline. Try again soon."));
const open = () => loadPanel().then((loaded) => loaded.open(), sayOffline);

opener.addEventListener("click", open);
document.addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "c" || !isShortcut(event) || dock.hidden) return;
  event.preventDefault();
  open();
});
document.addEventListener("visibilitychange", () => document.hidden || conversation.sync());
new ResizeObserver(() => dock.checkVisibility() && loadPanel().catch(sayOffline)).observe(dock);
// The panel's outbox sends what an earlier visit could not.
if (readStored("localStorage", `${start.storage_key}:unsent`)) loadPanel().catch(sayOffline);
draw();
conversation.sync();
