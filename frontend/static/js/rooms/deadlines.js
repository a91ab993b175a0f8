/** What may end a game while someone does not move: its being called off, and a claim of the win. */

import { otherSide } from "../board/geometry.js";
import { gettext } from "../lib/i18n.js";
import { timeLeftText } from "../lib/time.js";
import { awayMs } from "./players.js";

/** @import { RoomSession } from "./session.js" */

const GONE_AFTER_MS = 10_000;

/**
 * For how long the opponent has been both gone and to move; null unless it is worth telling.
 * @param {RoomSession} session
 */
export function opponentGoneMs(session) {
  const { game, room } = session.snapshot;
  if (!game || game.ending || room.mode !== "online" || room.days_a_move || room.tournament)
    return null;
  const away = awayMs(session, game.turn);
  if (!session.plays(otherSide(game.turn)) || away === 0 || session.downSince !== null) return null;
  const gone = Math.min(away, game.turn_ms + Date.now() - session.readAt.game);
  return gone < Math.min(GONE_AFTER_MS, room.abandon_ms) ? null : gone;
}

/**
 * How long until the player may claim the win; null while the opponent is here or not to move.
 * @param {RoomSession} session
 */
export function claimInMs(session) {
  const { game, room } = session.snapshot;
  const gone = game?.begun ? opponentGoneMs(session) : null;
  return gone === null ? null : room.abandon_ms - gone;
}

/**
 * How long until the player's game is called off or forfeited; null once it has begun.
 * @param {RoomSession} session
 */
export function abortInMs({ snapshot: { game }, mySeats, readAt }) {
  if (!game || game.ending || game.abort_ms === null || !mySeats.length) return null;
  return Math.max(0, game.abort_ms - (Date.now() - readAt.game));
}

/**
 * The deadline that applies now, in a sentence; empty if there is none.
 * @param {RoomSession} session
 */
export function deadlineWords(session) {
  const { game, room } = session.snapshot;
  const [abortIn, claimIn] = [abortInMs(session), claimInMs(session)];
  const time = timeLeftText((abortIn ?? claimIn ?? 0) + 999);
  if (game && abortIn !== null) {
    const isMine = session.plays(game.turn) && !session.pending;
    if (room.tournament) {
      return isMine
        ? gettext("Move within %(time)s, or you forfeit the game.", { time })
        : gettext("Your opponent has %(time)s to start, or forfeits the game.", { time });
    }
    return isMine
      ? gettext("Move within %(time)s, or the game is called off.", { time })
      : gettext("Your opponent has %(time)s to start, or the game is called off.", { time });
  }
  if (claimIn === null || claimIn <= 0) return "";
  return gettext("Your opponent is away. You can claim the win in %(time)s.", { time });
}
