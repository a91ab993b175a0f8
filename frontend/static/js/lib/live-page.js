/** A page whose parts the server keeps drawn, over one socket: see rooms/realtime/page_consumer.py. */

import { find, findAll, html } from "./dom.js";
import { morph } from "./morph.js";
import { LiveSocket } from "./socket.js";

const OFFLINE_AFTER_MS = 2000;

/**
 * @param {string} path
 * @param {(message: any) => void} [onChange] is given the page's own facts, once it is drawn
 */
export function keepPageLive(path, onChange = () => {}) {
  let timer = 0;
  /** @param {boolean} isDown */
  const showOffline = (isDown) => {
    for (const notice of findAll("[data-offline]")) notice.hidden = !isDown;
  };
  new LiveSocket(
    path,
    (message) => {
      if (message.type !== "page") return;
      for (const [name, markup] of Object.entries(message.regions)) {
        morph(find(`[data-region="${name}"]`), markup);
      }
      for (const [name, boards] of Object.entries(message.boards)) {
        drawBoards(find(`[data-boards="${name}"]`), new Map(boards));
      }
      onChange(message);
    },
    (isUp) => {
      if (isUp) {
        clearTimeout(timer);
        timer = 0;
        showOffline(false);
      } else timer ||= setTimeout(() => showOffline(true), OFFLINE_AFTER_MS);
    },
  );
}

/**
 * A board stays where it is, and a new one takes the place of one that has gone.
 * @param {HTMLElement} list
 * @param {Map<string, string | null>} boards by room; null for one that has not changed
 */
function drawBoards(list, boards) {
  const items = findAll("li", list);
  const free = items.filter((item) => !boards.has(item.dataset.room ?? ""));
  for (const [room, markup] of boards) {
    if (markup === null) continue;
    const item =
      items.find((each) => each.dataset.room === room) ??
      free.shift() ??
      list.appendChild(html("li"));
    item.dataset.room = room;
    morph(item, markup);
  }
  for (const item of free) item.remove();
}
