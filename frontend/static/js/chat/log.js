/** The list of messages. It keeps the rows that it has, so that focus and selection stay. */

import { showLocalTimes } from "../lib/dates.js";
import { find, html, svg } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/**
 * @typedef {object} Line
 * @property {string} id
 * @property {string} name
 * @property {string} text
 * @property {"mine" | "theirs" | "unsent"} kind
 * @property {string} [time] given after a pause in the conversation
 * @property {string} [reportUrl]
 */

const NEAR_THE_END_PX = 40;

export class Log {
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #isAtEnd = true;
  #box;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
    box.addEventListener("scroll", () => {
      this.#isAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END_PX;
    });
    new ResizeObserver(() => this.#isAtEnd && this.scrollToEnd()).observe(box);
  }

  scrollToEnd() {
    this.#isAtEnd = true;
    this.#box.scrollTop = this.#box.scrollHeight;
  }

  /** @param {Line[]} lines */
  show(lines) {
    const list = find("ol", this.#box);
    const first = list.firstElementChild;
    const top = first?.getBoundingClientRect().top ?? 0;
    const rows = new Map(lines.map((line) => [line.id, this.#rows.get(line.id) ?? row(line)]));
    for (const [id, element] of this.#rows) if (!rows.has(id)) element.remove();
    [...rows.values()].forEach((element, place) => {
      if (list.children[place] !== element) list.insertBefore(element, list.children[place]);
    });
    this.#rows = rows;
    showLocalTimes();
    if (this.#isAtEnd) this.scrollToEnd();
    // Earlier messages appear above what is being read, which stays where it is.
    else if (first?.isConnected) this.#box.scrollTop += first.getBoundingClientRect().top - top;
  }
}

/** @param {Line} line */
function row({ name, text, kind, time, reportUrl }) {
  const speaker = html("span", { class: "visually-hidden" }, `${name}: `);
  const bubble = html("p", { class: "chat__bubble" }, speaker, html("bdi", {}, text));
  const element = html("li", { class: `chat__line chat__line--${kind}` }, bubble);
  if (time) element.prepend(html("time", { datetime: time, "data-local": "minute" }));
  if (kind === "unsent") element.append(html("small", {}, gettext("Not sent yet")));
  if (reportUrl) {
    const label = gettext("Report this message");
    const link = { class: "tap-target", href: reportUrl, "aria-label": label, title: label };
    element.append(html("a", link, flagIcon()));
  }
  return element;
}

function flagIcon() {
  const href = find(".chat-button use").getAttribute("href")?.replace(/#.*/, "#flag") ?? "";
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href }));
}
