/** A note in front of the tab's title, whatever else the page's own scripts make of that. */

import { find } from "../lib/dom.js";

const MARK = "●";
const notes = { challenge: "", turns: "" };
let shown = "";

/**
 * @param {keyof typeof notes} subject
 * @param {string} text empty for none
 */
export function setTitleNote(subject, text) {
  notes[subject] = text;
  paint();
}

function paint() {
  const note = notes.challenge || notes.turns;
  const own = document.title.slice(document.title.startsWith(shown) ? shown.length : 0);
  // A page that has a note of its own keeps it.
  shown = note && !own.startsWith(MARK) ? `${MARK} ${note} · ` : "";
  if (document.title !== shown + own) document.title = shown + own;
}

new MutationObserver(paint).observe(find("title"), { childList: true });
