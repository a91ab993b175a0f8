/** How many are watching the room. */

import { find, update } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";

/** @param {number} count */
export function drawWatchers(count) {
  const label = ngettext("%(count)s person is watching", "%(count)s people are watching", count);
  update(find("#watchers"), { hidden: count === 0, title: label, ariaLabel: label });
  update(find("#watchers b"), { textContent: String(count) });
}
