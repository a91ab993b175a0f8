/** An analysis as a record, in a form that the server's reader takes back. */

import { ask } from "../review/api.js";

/** @import { Variation } from "./tree.js" */
/**
 * @typedef {object} Heading
 * @property {import("../board/position.js").Start | null} start
 * @property {Record<string, string>} tags
 * @property {string} title
 * @property {string | null} result
 * @property {string[]} players
 *
 * @typedef {Heading & Variation} GameRecord
 */

/** @type {GameRecord} */
export const EMPTY = {
  start: null,
  tags: {},
  title: "",
  result: null,
  players: [],
  moves: [],
  notes: {},
};

/**
 * @param {string} url
 * @param {string} text in any format that can be imported
 * @param {(sentence: string) => boolean} onOutage says whether to go on trying
 * @returns {Promise<{record: GameRecord, notice: string} | null>} rejects with a `RequestError`
 */
export function readRecord(url, text, onOutage) {
  const body = new FormData();
  body.set("text", text);
  return ask(url, { body, onOutage });
}

/** @param {GameRecord} record */
export function writeRecord(record) {
  const { start, tags, title, result } = record;
  const named = { ...(title && { Title: title }), ...tags, ...(start && { FEN: start.fen }) };
  const lines = Object.entries(named).map(
    ([name, value]) => `[${name} "${value.replace(/[\\"]/g, "\\$&")}"]`,
  );
  const words = wordsOf(record, start?.turn === "orange" ? 1 : 0);
  return [...lines, [...words, result ?? "*"].join(" ")].join("\n");
}

/**
 * How the game ended no longer holds once its moves are others.
 * @param {GameRecord} record
 * @param {Variation} line
 * @returns {GameRecord}
 */
export function withLine(record, line) {
  if (line.moves.join() === record.moves.join()) return { ...record, ...line };
  const tags = Object.entries(record.tags).filter(([name]) => !/^(result|ending)$/i.test(name));
  return { ...record, ...line, tags: Object.fromEntries(tags), result: null };
}

/**
 * @param {Variation} line
 * @param {number} firstPly even if Blue makes the line's first move
 * @returns {string[]}
 */
function wordsOf({ moves, notes }, firstPly) {
  /** @param {string} [comment] */
  const braced = (comment) => (comment ? [`{${comment.replace(/[\\{}]/g, "\\$&")}}`] : []);
  const words = moves.flatMap((move, index) => {
    const ply = firstPly + index;
    const { mark = "", comment, variations = [] } = notes[index + 1] ?? {};
    const number = `${Math.floor(ply / 2) + 1}${ply % 2 ? "..." : "."}`;
    return [
      ...(ply % 2 && index ? [] : [number]),
      move + mark,
      ...braced(comment),
      ...variations.map((line) => `(${wordsOf(line, ply).join(" ")})`),
    ];
  });
  return [...braced(notes[0]?.comment), ...words];
}
