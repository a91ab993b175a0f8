/** Where an analysis is kept: in the page's address, and among this browser's recent ones. */

import { readStored, writeStored } from "../lib/storage.js";

/**
 * @typedef {object} Kept
 * @property {string | null} record its text; null if the rest of the address names it
 * @property {string[]} line
 * @property {boolean} flipped
 *
 * @typedef {Kept & {id: string, label: string, time: number, game: string}} Recent
 */

const KEY = "wallpass:analyses";
const MOST_RECENT = 10;
const MOST_GAMES = 30;

/** @param {Kept} kept */
export function hashOf({ record, line, flipped }) {
  const fields = new URLSearchParams({
    ...(record !== null && { record }),
    ...(flipped && { flipped: "1" }),
    // Last, because a chat program may leave a link's final punctuation out of it.
    at: line.join("-") || "0",
  });
  return `#${fields}`;
}

/** @returns {Kept | null} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!fields.has("at") && !fields.has("record")) return null;
  const line = (fields.get("at") ?? "").split("-");
  return { record: fields.get("record"), line, flipped: fields.has("flipped") };
}

/** @returns {Recent[]} the latest first */
export const recentAnalyses = () => readStored("localStorage", KEY) ?? [];

/**
 * Those of games over days are counted apart, so that other analyses do not push them out.
 * @param {Recent} recent
 */
export function keepAsRecent(recent) {
  const all = [recent, ...recentAnalyses().filter(({ id }) => id !== recent.id)];
  const alike = all.filter(({ game }) => !game === !recent.game);
  const dropped = alike.slice(recent.game ? MOST_GAMES : MOST_RECENT);
  writeStored(
    "localStorage",
    KEY,
    all.filter((each) => !dropped.includes(each)),
  );
}

/**
 * Adds to what the browser keeps for this page through a reload.
 * @param {object} state
 * @param {string} [address]
 */
export function keepInHistory(state, address) {
  history.replaceState({ ...history.state, ...state }, "", address);
}
