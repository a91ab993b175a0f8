/** Sounds and spoken words for what has changed in a review. */

import { slider } from "../archive/controls.js";
import { describePly } from "../archive/viewer.js";
import { isWall } from "../board/geometry.js";
import { describeMove } from "../board/words.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { commentOnMove, commentOnTry, moverOf, readRoutes, spoken } from "./words.js";

/** @typedef {import("./study.js").Study} Study */

/** @param {Study} study */
export function describeGame({ game, review, playhead: { ply } }) {
  const comment = commentOnMove(review, game.moves, ply, spoken);
  return [describePly(game, ply), ...comment].filter(Boolean).join(" ");
}

/**
 * @param {Study} study
 * @returns {() => void} to call after each change
 */
export function narrator(study) {
  let before = { plies: 0, isTrying: false, said: /** @type {string[]} */ ([]) };
  return () => {
    const { line, tried } = study;
    const last = line.at(-1) ?? "";
    const hasMoved = line.length !== before.plies;
    if (line.length === before.plies + 1) playSound(isWall(last) ? "wall" : "move");
    if (tried && !before.isTrying) announce(gettext("Try your own moves, for both sides."));
    if (tried && line.length < before.plies) announce(gettext("Taken back."));
    if (tried && line.length > before.plies) announce(describeMove(moverOf(line.length), last));
    // The slider speaks for itself.
    const isNews = !tried && (hasMoved || before.isTrying) && document.activeElement !== slider();
    if (isNews) announce(describeGame(study));
    const said = answersInWords(study);
    for (const words of said) if (hasMoved || !before.said.includes(words)) announce(words);
    before = { plies: line.length, isTrying: Boolean(tried), said };
  };
}

/**
 * What arrives from the server some time after a move.
 * @param {Study} study
 */
function answersInWords({ tried, appraisal, showsRoutes, facts, answers }) {
  return [
    answers.trouble,
    tried && appraisal ? commentOnTry(appraisal, spoken).join(" ").trim() : "",
    showsRoutes && facts ? readRoutes(facts.routes) : "",
  ].filter(Boolean);
}
