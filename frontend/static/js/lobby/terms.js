/** Keeps the clock and Rated of a challenge as they were last chosen, on every page that has them. */

import { findAll } from "../lib/dom.js";
import { readStored, writeStored } from "../lib/storage.js";

const KEY = "wallpass:challenge-terms";

export function rememberTerms() {
  /** @type {HTMLInputElement[]} */
  const inputs = findAll("#relate :is([type=radio], [type=checkbox])");
  const chosen = readStored("localStorage", KEY);
  for (const input of inputs) {
    // A clock that is no longer offered leaves the page's own choice checked.
    if (chosen?.[input.name] === input.value) input.checked = true;
    input.addEventListener("change", () => {
      const checked = inputs.filter((each) => each.checked).map(({ name, value }) => [name, value]);
      writeStored("localStorage", KEY, Object.fromEntries(checked));
    });
  }
}
