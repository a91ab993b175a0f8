/** What every page has: dialogs, preferences, local dates, copy buttons and the service worker. */

import { copyText } from "./lib/clipboard.js";
import { showLocalTimes } from "./lib/dates.js";
import { find, findAll } from "./lib/dom.js";
import { guardForms } from "./lib/forms.js";
import { csrfToken, request } from "./lib/http.js";
import { gettext } from "./lib/i18n.js";
import { addLiveRegionsToDialogs, toast } from "./lib/notices.js";
import { guardPresses } from "./lib/presses.js";
import { readStored, writeStored } from "./lib/storage.js";
import { reportZone } from "./lib/zone.js";

const RETRY_MS = [500, 2000];
/** @type {Map<string, AbortController>} the latest request for each preference */
const saving = new Map();

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLDialogElement) return target.close();
  if (!(target instanceof Element)) return;
  const control = target.closest("[data-opens], [data-closes], [data-copies]");
  if (!(control instanceof HTMLElement)) return;
  const { opens, copies } = control.dataset;
  if (copies) return copyText(/** @type {HTMLInputElement} */ (find(`#${copies}`)).value);
  control.closest("dialog")?.close();
  if (opens) /** @type {HTMLDialogElement} */ (find(`#${opens}`)).showModal();
});

document.addEventListener("formdata", ({ formData }) => {
  if (formData.has("csrfmiddlewaretoken")) formData.set("csrfmiddlewaretoken", csrfToken());
  // A page's script may have changed the address since it was drawn, as a replay's does.
  if (formData.has("language") && formData.get("next") !== "/") formData.set("next", location.href);
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && "preference" in target.dataset) savePreference(target);
});

// A refused form comes back as a new page, where the fault may be out of sight and is not spoken.
findAll('main [aria-invalid="true"]')[0]?.focus();
guardPresses();
guardForms(() => toast(gettext("No answer yet. Keep waiting, or press the button again.")));
showLocalTimes();
reportZone();
addLiveRegionsToDialogs();
storeLanguageAndTheme();
addEventListener("load", () => {
  // Browsers offer workers only on https and localhost, and not in every private window.
  navigator.serviceWorker?.register(document.body.dataset.workerUrl ?? "").catch(() => {});
  if (!readStored("localStorage", "push")) return;
  // If it fails, the next page tries again.
  import("./notices/subscription.js").then(({ keepUp }) => keepUp()).catch(() => {});
});

/** For the offline page, which cannot ask the server. */
function storeLanguageAndTheme() {
  const { lang, dataset } = document.documentElement;
  writeStored("localStorage", "look", { language: lang, theme: dataset.theme });
}

/** @param {HTMLInputElement} input */
async function savePreference({ name, type, value, checked }) {
  const isSwitch = type === "checkbox";
  document.documentElement.dataset[name] = isSwitch ? (checked ? "on" : "off") : value;
  storeLanguageAndTheme();
  /** @type {HTMLInputElement[]} */
  const twins = findAll(`[data-preference][name="${name}"]`);
  for (const twin of twins) twin.checked = isSwitch ? checked : twin.value === value;
  const body = new URLSearchParams({ [name]: isSwitch ? String(checked) : value });
  // An earlier choice that is still being retried must not be stored after this one.
  saving.get(name)?.abort();
  const controller = new AbortController();
  saving.set(name, controller);
  const { signal } = controller;
  const { ok } = await request(document.body.dataset.preferencesUrl ?? "", {
    body,
    signal,
    retryDelay: ({ status }, retries) => (status && status < 500 ? undefined : RETRY_MS[retries]),
  });
  if (ok || signal.aborted) return;
  toast(gettext("That choice could not be saved. It holds for this page."));
}
