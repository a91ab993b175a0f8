/** The dialogs of the analysis board: commenting, sharing, and opening another analysis. */

import { positionAfter } from "../board/position.js";
import { button, find, findAll, html } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { errorMessage } from "../review/api.js";
import { drawPlayOn } from "../review/play-on.js";
import { numbered } from "../review/text.js";
import { fenOf } from "./editor.js";
import { recentAnalyses } from "./keeping.js";
import { EMPTY, readRecord, writeRecord } from "./record.js";

/** @import { Session } from "./session.js" */

/**
 * @param {string} selector
 * @returns {HTMLTextAreaElement}
 */
const field = (selector) => find(selector);

/**
 * @param {string} id
 * @returns {HTMLDialogElement}
 */
const dialog = (id) => find(`#${id}`);

/**
 * @param {string} id
 * @param {() => void} fill called just before it is shown
 */
function onOpening(id, fill) {
  for (const opener of findAll(`[data-opens="${id}"]`)) opener.addEventListener("click", fill);
}

/**
 * @param {Session} session
 * @param {() => void} onChange
 * @param {() => boolean} isOver whether no move can follow the one on the board
 */
export function listenToDialogs(session, onChange, isOver) {
  listenToComments(session, onChange);
  listenToOpening(session);
  onOpening("play-on", () => {
    const { line, record } = session.analysis;
    drawPlayOn(isOver() ? line.slice(0, -1) : line, record.start);
  });
  onOpening("share-analysis", () => {
    const { record, line, setup } = session.analysis;
    const { walls, turn, ...position } = positionAfter(line, setup);
    field("#analysis-link").value = session.link;
    field("#analysis-fen").value = fenOf({
      ...position,
      walls: Object.fromEntries(walls),
      first: turn,
    });
    field("#analysis-record").value = writeRecord(record);
  });
}

/**
 * A comment is kept as it is typed, so no way of closing its dialog loses it.
 * @param {Session} session
 * @param {() => void} onChange
 */
function listenToComments(session, onChange) {
  const text = field("#comment-text");
  let isGoingOn = false;
  onOpening("comment", () => {
    const { line, node, setup } = session.analysis;
    const move = line.length ? numbered(line, line.length, setup.first) : gettext("Kick-off");
    find('[for="comment-text"]').textContent = move;
    text.value = node.comment;
    isGoingOn = false;
  });
  text.addEventListener("input", () => {
    session.analysis.comment(text.value, isGoingOn);
    isGoingOn = true;
    session.saveSoon();
    onChange();
  });
  text.addEventListener("change", () => session.save());
}

/** @param {Session} session */
function listenToOpening(session) {
  const [text, error] = [field("#open-text"), find("#open-error")];
  /** @param {string} sentence */
  const say = (sentence) => {
    error.textContent = sentence;
    error.hidden = !sentence;
    return dialog("open-analysis").open;
  };
  onOpening("open-analysis", () => {
    say("");
    drawRecent(session);
  });
  find("#open-new").addEventListener("click", () => session.open(EMPTY));
  find("#open-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!text.value.trim()) return say(gettext("Paste a record or a position first."));
    try {
      const read = await readRecord(session.page.urls.read, text.value, say);
      if (!read || !dialog("open-analysis").open) return;
      dialog("open-analysis").close();
      text.value = "";
      session.open(read.record, read.notice);
    } catch (failure) {
      say(errorMessage(failure));
    }
  });
}

/** @param {Session} session */
function drawRecent(session) {
  const day = new Intl.DateTimeFormat(document.documentElement.lang, {
    dateStyle: "short",
    timeStyle: "short",
  });
  const rows = recentAnalyses().map((recent) => {
    const row = button("", () => session.reopen({ ...recent, id: recent.game ? "" : recent.id }));
    row.dataset.closes = "";
    const when = html("small", { class: "muted" }, day.format(recent.time));
    row.append(html("span", { class: "truncate" }, recent.label), when);
    return row;
  });
  find(".recent").replaceChildren(...rows);
  find(".recent__heading").hidden = !rows.length;
}
