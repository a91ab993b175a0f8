/** The offline page. It imports nothing, so that the service worker has one script to keep. */

const PROBE_MS = 3000;
const root = document.documentElement;
const versions = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-title]")]);
// Opened at its own address, it stands in for no other page.
const isStandIn = location.pathname !== "/offline/";

/** @returns {{language?: string, theme?: string}} as site.js saw them on the last page */
function storedLanguageAndTheme() {
  try {
    return JSON.parse(localStorage.getItem("look") ?? "{}");
  } catch {
    return {};
  }
}

/** @param {string[]} wanted languages, the favourite first */
function show(wanted) {
  const matches = wanted.map((code) =>
    versions.find(({ lang }) => code.startsWith(lang.slice(0, 2))),
  );
  const shown = matches.find(Boolean) ?? versions[0];
  for (const version of versions) version.hidden = version !== shown;
  root.lang = shown.lang;
  document.title = shown.dataset.title ?? "";
  return shown;
}

async function probe() {
  const signal = AbortSignal.timeout(3 * PROBE_MS);
  const options = /** @type {const} */ ({ method: "HEAD", cache: "no-store", signal });
  const response = await fetch("/offline/", options).catch(() => null);
  if (response?.ok) location.reload();
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if ("retries" in target.dataset) {
    target.ariaBusy = "true";
    return isStandIn ? location.reload() : location.assign("/");
  }
  const twin = show([target.value]).querySelector("[aria-current]");
  if (twin instanceof HTMLElement) twin.focus();
});

const { language = "", theme = "auto" } = storedLanguageAndTheme();
root.dataset.theme = theme;
show([language, ...navigator.languages]);
if (isStandIn) {
  addEventListener("online", probe);
  setInterval(() => document.hidden || probe(), PROBE_MS);
}
