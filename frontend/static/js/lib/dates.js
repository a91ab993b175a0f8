/** Puts what the `local_time` template filter wrote into the reader's time zone. */

import { findAll } from "./dom.js";

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const FORMATS = {
  month: { year: "numeric", month: "long" },
  day: { year: "numeric", month: "short", day: "numeric" },
  minute: { dateStyle: "medium", timeStyle: "short" },
  clock: { timeStyle: "short" },
};

export function showLocalTimes() {
  const { lang } = document.documentElement;
  // The page's language, written as the reader's country writes it: 30 Dec, or Dec 30.
  // Some systems name a language that Intl refuses, such as en-US@posix.
  const regional = new RegExp(`^${lang.slice(0, 2)}-([A-Z]{2}|\\d{3})$`);
  const locale = navigator.languages.find((each) => regional.test(each)) ?? lang;
  for (const [name, options] of Object.entries(FORMATS)) {
    /** @type {Intl.DateTimeFormat | undefined} */
    let format;
    for (const time of findAll(`time[data-local="${name}"]`)) {
      format ??= new Intl.DateTimeFormat(locale, options);
      time.textContent = format.format(new Date(time.getAttribute("datetime") ?? ""));
    }
  }
}
