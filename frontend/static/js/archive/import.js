/** Refuses a record that is too large before it is sent, so that what was typed stays. */

import { find } from "../lib/dom.js";

const form = find("#import");
/** @type {HTMLTextAreaElement} */
const text = find("#import-text");
/** @type {HTMLInputElement} */
const file = find("#import-file");

form.addEventListener("submit", (event) => {
  const record = file.files?.[0] ?? new Blob([text.value]);
  if (record.size <= Number(form.dataset.maxBytes)) return;
  event.preventDefault();
  const error = find("#import-error");
  error.textContent = form.dataset.tooLarge ?? "";
  error.hidden = false;
  error.scrollIntoView({ block: "nearest" });
});

// The server prefers a file, so typing after choosing one would otherwise count for nothing.
text.addEventListener("input", () => {
  file.value = "";
});
