/** The tournament game that this tab had open last. Whoever leaves it is not sent straight back. */

import { readStored, writeStored } from "../lib/storage.js";

const KEY = "wallpass:last-board";

/** @returns {string | null} its path */
export const lastBoard = () => readStored("sessionStorage", KEY);

/**
 * @param {string} path
 * @returns {boolean} whether it will be remembered
 */
export const noteBoard = (path) => writeStored("sessionStorage", KEY, path);
