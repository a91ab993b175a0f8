/** The two players' bars in a room: names, turn, presence, score and clocks. */

import { moverOf, SIDES } from "../board/geometry.js";
import { drawPlayerBar } from "../board/player-bar.js";
import { positionAfter } from "../board/position.js";
import { portraitName } from "../board/text.js";
import { find, update } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { timeLeftText } from "../lib/time.js";

/** @import { Side } from "../board/geometry.js" */
/** @import { RoomSession, Seat } from "./session.js" */

// A reload should not flash "Away" at the opponent.
const AWAY_AFTER_MS = 1500;
const LOW_TIME_MS = 20_000;
const HOUR_MS = 3_600_000;

/** @param {Seat} seat */
export function seatName(seat) {
  if (seat.nickname) return gettext("%(name)s (guest)", { name: seat.nickname });
  const name = seat.username ?? portraitName(seat.portrait);
  return seat.master ? gettext("%(name)s (Master)", { name }) : name;
}

/** @param {Seat | undefined} seat */
const ratingOf = (seat) =>
  seat?.rating ? `${seat.rating.value}${seat.rating.provisional ? "?" : ""}` : "";

/** @param {number} score */
export const scoreText = (score) => String(score).replace(/^0?\.5|\.5/, "½");

/**
 * @param {RoomSession} session
 * @param {Side} side
 * @returns {Seat | undefined} nobody while the room waits for its second player
 */
export function seatOf({ snapshot }, side) {
  return snapshot.seats[snapshot.game?.seats[side] ?? SIDES.indexOf(side)];
}

/**
 * @param {RoomSession} session
 * @returns {Record<Side, string>}
 */
export function portraitsOf(session) {
  const blue = seatOf(session, "blue")?.portrait ?? "ronaldo";
  return { blue, orange: blue === "messi" ? "ronaldo" : "messi" };
}

/**
 * For how long a side has had no socket open; 0 while it has.
 * @param {RoomSession} session
 * @param {Side} side
 */
export function awayMs(session, side) {
  const away = seatOf(session, side)?.away_ms ?? null;
  return away === null ? 0 : away + Date.now() - session.readAt.seats;
}

/**
 * @param {RoomSession} session
 * @param {import("../board/board.js").BoardState} board may show an earlier position
 */
export function drawPlayers(session, { flipped, moves, setup }) {
  const { game } = session.snapshot;
  const { wallsLeft } = positionAfter(moves, setup);
  const turn = session.hasUnsentMove ? game?.turn : moverOf(session.moves.length + 1, setup.first);
  for (const side of SIDES) {
    const seat = seatOf(session, side);
    const toMove = game !== null && !game.ending && turn === side;
    const isOnTop = (side === "blue") === flipped;
    const view = {
      side,
      toMove,
      name: seat ? seatName(seat) : gettext("Empty seat"),
      detail: (isOnTop && kindOfGame(session)) || ratingOf(seat),
      portrait: portraitsOf(session)[side],
      wallsLeft: wallsLeft[side],
      status: seat && status(session, side, seat, toMove),
    };
    const bar = drawPlayerBar(view, flipped);
    const isThinking = toMove && Boolean(seat?.master) && !session.masterDelay;
    bar.classList.toggle("player--thinking", isThinking);
    drawPresence(find(".player__presence", bar), session, side);
    const score = find(".player__score", bar);
    update(score, { hidden: session.snapshot.seats.every((each) => each.score === 0) });
    update(find("b", score), { textContent: scoreText(seat?.score ?? 0) });
    drawClock(find(".player__clock", bar), session, side);
  }
}

/** @param {RoomSession} session */
function kindOfGame({ snapshot: { room, game } }) {
  if (room.odds && room.start) return gettext("Odds");
  return game?.practice ? gettext("Practice") : "";
}

/**
 * @param {RoomSession} session
 * @param {Side} side
 */
export function isConnected(session, side) {
  const { game } = session.snapshot;
  const isMine = game ? session.plays(side) : side === "blue";
  return isMine ? session.downSince === null : awayMs(session, side) < AWAY_AFTER_MS;
}

/**
 * @param {RoomSession} session
 * @param {Side} side
 * @param {Seat} seat
 * @param {boolean} toMove
 */
function status(session, side, seat, toMove) {
  const isMine = session.mySeats.length === 1 && session.plays(side);
  const absenceMatters = !session.snapshot.room.days_a_move;
  if (absenceMatters && !session.plays(side) && !isConnected(session, side)) {
    return toMove ? gettext("Away, to move") : gettext("Away");
  }
  if (seat.master && session.masterDelay) {
    return session.masterDelay === "failed" ? gettext("Unavailable") : gettext("Warming up…");
  }
  if (toMove && session.hasUnsentMove) return gettext("Move not sent");
  if (!toMove) return isMine ? gettext("You") : "";
  if (seat.master) return gettext("Thinking…");
  return isMine ? gettext("Your turn") : gettext("To move");
}

/**
 * @param {HTMLElement} light
 * @param {RoomSession} session
 * @param {Side} side
 */
function drawPresence(light, session, side) {
  const isUp = isConnected(session, side);
  const hidden = session.snapshot.room.mode !== "online" || !seatOf(session, side);
  const title = isUp ? gettext("Connected") : gettext("Not connected");
  update(light, { hidden, title, ariaLabel: title });
  update(light.dataset, { connected: String(isUp) });
}

/**
 * @param {HTMLElement} face
 * @param {RoomSession} session
 * @param {Side} side
 */
function drawClock(face, session, side) {
  const ms = clockMs(session, side);
  update(face, { hidden: ms === null });
  if (ms === null) return;
  const tenths = ms < 10_000 ? `.${Math.floor((ms % 1000) / 100)}` : "";
  update(face, { textContent: timeLeftText(ms) + tenths, ariaLabel: timeInWords(ms) });
  face.classList.toggle("player__clock--long", ms >= HOUR_MS);
  face.classList.toggle("player__clock--ticking", isTicking(session, side));
  const lowMs = session.snapshot.room.days_a_move ? HOUR_MS : LOW_TIME_MS;
  face.classList.toggle("player__clock--low", ms < lowMs);
}

/**
 * @param {RoomSession} session
 * @param {Side} side
 */
const isTicking = ({ snapshot: { game } }, side) =>
  Boolean(game?.clock?.running) && game?.turn === side;

/**
 * @param {RoomSession} session
 * @param {Side} side
 * @returns {number | null} null with no clock
 */
export function clockMs(session, side) {
  const clock = session.snapshot.game?.clock;
  if (!clock) return null;
  const spent = isTicking(session, side) ? Date.now() - session.readAt.game : 0;
  return Math.max(0, clock[side] - spent);
}

/** @param {number} ms */
export function timeInWords(ms) {
  const total = ms < HOUR_MS ? Math.round(ms / 1000) : 60 * Math.ceil(ms / 60_000);
  const [days, hours] = [Math.floor(total / 86_400), Math.floor(total / 3600) % 24];
  const [minutes, seconds] = [Math.floor(total / 60) % 60, total % 60];
  const parts = [];
  if (days) parts.push(ngettext("%(count)s day", "%(count)s days", days));
  if (hours) parts.push(ngettext("%(count)s hour", "%(count)s hours", hours));
  if (minutes && !days) parts.push(ngettext("%(count)s minute", "%(count)s minutes", minutes));
  if (seconds || !total) parts.push(ngettext("%(count)s second", "%(count)s seconds", seconds));
  return parts.join(" ");
}
