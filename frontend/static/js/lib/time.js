import { gettext } from "./i18n.js";

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {number} seconds whole ones, shown as on a clock: 65 is "1:05" */
export const clockText = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {number} ms shown as "2 d 23 h", "5 h 10 min" or, under an hour, "4:05" */
export function timeLeftText(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 3600) return clockText(seconds);
  const total = Math.ceil(seconds / 60);
  const days = Math.floor(total / 1440);
  const [hours, minutes] = [Math.floor(total / 60) % 24, total % 60];
  if (!days) return gettext("%(hours)s h %(minutes)s min", { hours, minutes });
  return hours
    ? gettext("%(days)s d %(hours)s h", { days, hours })
    : gettext("%(days)s d", { days });
}
