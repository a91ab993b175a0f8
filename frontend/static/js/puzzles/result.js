/** A goal: its card, the ball's way to it, and the celebration. */

import { confetti } from "../lib/confetti.js";
import { find, html, prefersReducedMotion } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { countDown } from "./daily.js";
import { moveWords } from "./text.js";

/** @import { Game } from "./game.js" */

/**
 * @param {Game} game
 * @param {number} par
 */
export function drawResult({ state, moves }, par) {
  const atPar = moves === par;
  const result = find(".pz-result");
  find(".pz-mark", result).className = `pz-mark pz-mark--${atPar ? "par" : "goal"}`;
  find("h2", result).textContent = atPar ? gettext("Goal, at par!") : gettext("Goal!");
  find("[data-verdict]").textContent = [
    `${moveWords(moves)}.`,
    atPar ? gettext("Nobody can do better.") : "",
    moves > par ? gettext("It can be done in %(par)s.", { par }) : "",
    state.goalWasHinted ? gettext("With a hint.") : "",
    state.daily?.streak ? gettext("Daily streak: %(streak)s.", { streak: state.daily.streak }) : "",
  ].join(" ");
  find("[data-warning]").hidden = atPar || state.hinted;
  drawDaily(state.daily);
}

/** @param {import("./types.js").Daily | null} daily */
function drawDaily(daily) {
  find("[data-daily]").hidden = !daily;
  if (!daily) return;
  find("[data-comparison]").textContent = daily.comparison;
  find("[data-results]").setAttribute("href", daily.url);
  countDown(find("[data-countdown]"), daily.nextAt);
}

/** @param {import("./types.js").Film} film */
export const routeOf = ({ start, frames }) => [
  start.ball,
  ...frames.map(({ scene }) => scene.ball),
];

/** @param {Game} game */
export function celebrate({ pitch, state }) {
  if (prefersReducedMotion()) return;
  const board = find(".pz-board");
  const banner = html(
    "p",
    { class: "pz-cheer heading-font", "aria-hidden": "true" },
    gettext("Goal!"),
  );
  banner.addEventListener("animationend", () => banner.remove());
  board.append(banner);
  pitch.celebrate(state.film.frames.at(-1)?.actor ?? "");
  confetti(board);
}
