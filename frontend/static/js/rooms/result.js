/** How a finished game is put to the person looking at it. */

import { otherSide, SIDES } from "../board/geometry.js";
import { signed } from "../board/text.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { portraitsOf, scoreText, seatName } from "./players.js";

/** @import { Game, RoomSession, Seat } from "./session.js" */

/** @param {Seat} seat */
const shortName = (seat) => (seat.master ? gettext("Master") : seatName(seat));

/**
 * @param {RoomSession} session
 * @param {Game} game
 * @returns {{headline: string, reason: string}}
 */
export function resultWords(session, { winner, ending, seats }) {
  if (ending === "aborted") {
    return {
      headline: gettext("Called off"),
      reason: gettext("Nobody wins, and the game does not count."),
    };
  }
  const adjudication = gettext("The organiser decided the result.");
  if (!winner) {
    /** @type {Record<string, string>} */
    const reasons = {
      agreement: gettext("Both players agreed."),
      length: gettext("The game reached 1,000 moves."),
      forfeit: gettext("Neither player came."),
      adjudication,
    };
    const headline = ending === "forfeit" ? gettext("Forfeit") : gettext("Draw");
    return { headline, reason: reasons[ending ?? ""] ?? "" };
  }
  const victor = session.snapshot.seats[seats[winner]];
  const loser = session.snapshot.seats[seats[otherSide(winner)]];
  const names = { winner: shortName(victor), loser: shortName(loser) };
  /** @type {Record<string, string>} */
  const reasons = {
    goal: gettext("Goal! %(winner)s reached the far row.", names),
    resignation: gettext("%(loser)s resigned.", names),
    abandonment: gettext("%(loser)s left the game.", names),
    time: gettext("%(loser)s ran out of time.", names),
    forfeit: gettext("%(loser)s did not make a first move.", names),
    adjudication,
  };
  const isMine = session.mySeats.length === 1 && session.plays(winner);
  return {
    headline: isMine
      ? gettext("You win!")
      : gettext("%(winner)s wins", { winner: seatName(victor) }),
    reason: reasons[ending ?? ""] ?? "",
  };
}

/**
 * A win is celebrated in front of everyone but its loser.
 * @param {RoomSession} session
 * @param {Game} game
 */
export const isCelebrated = (session, { winner }) =>
  winner !== null && (session.mySeats.length !== 1 || session.plays(winner));

/**
 * @param {RoomSession} session
 * @param {Game} game
 */
export function drawResult(session, game) {
  const { headline, reason } = resultWords(session, game);
  const card = find("#result");
  for (const side of SIDES) card.classList.toggle(`side--${side}`, side === game.winner);
  card.classList.toggle("result--won", isCelebrated(session, game));
  find("h2", card).textContent = headline;
  find(".result__reason", card).textContent = reason;
  const image = find(".portrait", card);
  image.hidden = !game.winner;
  const source = find(".board__canvas").dataset[portraitsOf(session)[game.winner ?? "blue"]] ?? "";
  if (image.getAttribute("src") !== source) image.setAttribute("src", source);
  find(".result__score", card).textContent = scoreLine(session);
}

/** @param {RoomSession} session */
function scoreLine({ snapshot: { seats, room }, mySeats }) {
  const [first, second] = mySeats[0] === 1 ? [seats[1], seats[0]] : seats;
  const score = `${shortName(first)} ${scoreText(first.score)} – ${scoreText(second.score)} ${shortName(second)}`;
  const change = mySeats.length === 1 ? (first.rating?.change ?? null) : null;
  const parts = room.tournament ? [] : [score];
  if (change !== null) {
    parts.push(gettext("Rating %(change)s", { change: signed(change) }));
  }
  return parts.join(" · ");
}
