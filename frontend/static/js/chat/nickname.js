/** Saves a guest's nickname without leaving the page, and before Join room takes them from it. */

import { find, findAll } from "../lib/dom.js";
import { request } from "../lib/http.js";
import { gettext } from "../lib/i18n.js";

/** @type {HTMLInputElement[]} A page may have the form twice. */
const fields = findAll(".nickname [name=nickname]");
/** Saves wait for each other, so the last name typed is the one that is kept. */
let saving = Promise.resolve(true);

/** @param {HTMLInputElement} field */
const isUnsaved = (field) => field.value !== field.defaultValue;

/**
 * @param {HTMLInputElement} field
 * @returns {Promise<boolean>} whether what the field holds is now stored
 */
async function send(field) {
  const form = /** @type {HTMLFormElement} */ (field.form);
  if (!isUnsaved(field)) return true;
  const typed = field.value;
  const body = new URLSearchParams({ nickname: typed });
  const { ok, data } = await request(form.action, { body });
  const failure = data?.error ?? gettext("Your nickname could not be saved. Try again.");
  find("[role=status]", form).textContent = ok ? data.message : failure;
  field.setAttribute("aria-invalid", String(!ok));
  for (const each of ok ? fields : []) {
    each.defaultValue = data.nickname;
    if (each !== field || field.value === typed) each.value = data.nickname;
  }
  return ok;
}

/** @param {HTMLInputElement} field */
function save(field) {
  saving = saving.then(() => send(field));
  return saving;
}

for (const field of fields) {
  field.addEventListener("change", () => save(field));
  field.addEventListener("input", () => {
    field.removeAttribute("aria-invalid");
    find("[role=status]", field.form ?? document).textContent = "";
  });
  field.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    save(field);
  });
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const field = fields.find(isUnsaved);
  if (!field || !(form instanceof HTMLFormElement) || !form.action.endsWith("/join/")) return;
  event.preventDefault();
  submitter?.setAttribute("aria-busy", "true");
  const isSaved = await save(field);
  submitter?.removeAttribute("aria-busy");
  if (isSaved) form.requestSubmit(submitter);
  else field.focus();
});
