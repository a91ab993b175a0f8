/** Browser storage that may be switched off or full, so every page must work without it. */

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @returns {any} null if there is nothing
 */
export function readStored(store, key) {
  try {
    return JSON.parse(window[store].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} store
 * @param {string} key
 * @param {unknown} value null forgets it
 * @returns {boolean} whether the browser took it
 */
export function writeStored(store, key, value) {
  try {
    if (value === null) window[store].removeItem(key);
    else window[store].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
