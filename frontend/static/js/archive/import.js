/** Previews what has been pasted or chosen, and refuses what is too large before it is sent. */

import { find, findAll } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";

const TYPING_MS = 500;
const UPLOAD_MS = 60_000;
/** @type {HTMLFormElement} */
const form = find("#import");
/** @type {HTMLTextAreaElement} */
const text = find("#import-text");
/** @type {HTMLInputElement} */
const file = find("#import-file");
const [error, preview, save] = ["error", "preview", "save"].map((part) => find(`#import-${part}`));
const blank = [...preview.childNodes];
let latest = new AbortController();
let timer = 0;

/** @returns {boolean} whether it was refused */
function refuseIfTooLarge() {
  const record = file.files?.[0] ?? new Blob([text.value]);
  if (record.size <= Number(form.dataset.maxBytes)) return false;
  error.textContent = form.dataset.tooLarge ?? "";
  error.hidden = false;
  error.scrollIntoView({ block: "nearest" });
  return true;
}

/** @param {Node[]} nodes */
function show(nodes) {
  const hadFocus = preview.contains(document.activeElement);
  preview.replaceChildren(...nodes);
  preview.ariaBusy = "false";
  save.textContent =
    save.dataset[preview.querySelector("[data-several]") ? "several" : "one"] ?? "";
  if (hadFocus) findAll(":checked", preview)[0]?.focus();
}

async function refresh() {
  latest.abort();
  latest = new AbortController();
  if (!(text.value.trim() || file.value) || refuseIfTooLarge()) return show(blank);
  const { signal } = latest;
  const options = { body: new FormData(form), signal, timeout: UPLOAD_MS };
  const reply = await request(form.dataset.previewUrl ?? "", options);
  if (signal.aborted) return;
  if (!reply.ok) return show([new Text(gettext("There is no preview just now."))]);
  show([...new DOMParser().parseFromString(reply.text, "text/html").body.childNodes]);
  for (const part of findAll("[data-say]", preview)) announce(part.textContent ?? "");
  // The refusal that the page came with is not said twice.
  if (preview.querySelector(".errorlist")?.textContent === error.textContent && !error.hidden) {
    find(".errorlist", preview).hidden = true;
  }
}

form.addEventListener("input", (event) => {
  // The server prefers a file, so typing after choosing one would otherwise count for nothing.
  if (event.target === text) file.value = "";
  // A way of reading that was chosen for another text does not hold for this one.
  if (event.target === text || event.target === file) preview.querySelector("fieldset")?.remove();
  error.hidden = true;
  preview.ariaBusy = "true";
  latest.abort();
  clearTimeout(timer);
  const isTyped = event instanceof InputEvent && event.inputType !== "insertFromPaste";
  timer = setTimeout(refresh, isTyped ? TYPING_MS : 0);
});

form.addEventListener("submit", (event) => {
  clearTimeout(timer);
  if (refuseIfTooLarge()) event.preventDefault();
});

addEventListener("pageshow", refresh);
