/** Which of the page's panels and buttons apply now. Each names its case in `data-when`. */

import { find, findAll, update } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { abortInMs, claimInMs, deadlineWords, opponentGoneMs } from "./deadlines.js";

/** @import { RoomSession } from "./session.js" */

const OFFLINE_AFTER_MS = 1000;
// A deadline that is further off than this is given only in the game's options.
const SOON_MS = 600_000;

/**
 * @param {RoomSession} session
 * @param {{keepsWaiting: boolean, isPast: boolean, offersTurning: boolean}} view
 */
export function drawPanels(session, { keepsWaiting, isPast, offersTurning }) {
  const { mySeats, downSince } = session;
  const { game, room, seats } = session.snapshot;
  const isPlayer = mySeats.length > 0;
  const isOver = Boolean(game?.ending);
  const isPlaying = isPlayer && game !== null && !isOver;
  const draw = isPlaying ? game.draw_offer : null;
  const rematch = game?.rematch_offer ?? null;
  const [claimIn, abortIn] = [claimInMs(session), abortInMs(session)];
  const isAbortSoon = abortIn !== null && abortIn < SOON_MS;
  const isWaitingToStart = abortIn !== null && !isAbortSoon && opponentGoneMs(session) !== null;
  const mayBeLong =
    room.days_a_move !== null || (!game?.clock?.running && opponentGoneMs(session) !== null);
  const mayRematch = isPlayer && !room.tournament;
  const isOpponentDeleted = mayRematch && seats.some((seat) => seat.deleted);
  const deadline = deadlineWords(session);
  const isOffline = downSince !== null && Date.now() - downSince > OFFLINE_AFTER_MS;
  /** @type {Record<string, boolean>} */
  const cases = {
    waiting: game === null,
    started: game !== null,
    playing: isPlaying,
    begun: Boolean(game?.begun),
    tools: isPlaying && !isPast,
    watching: !isPlayer && !isOver && !isPast,
    over: isOver,
    past: isPast,
    "turning-offered": offersTurning,
    offline: isOffline,
    "nothing-unsent": isOffline && !session.pending,
    "unsent-kept": isOffline && session.hasUnsentMove && session.isPendingKept,
    "unsent-not-kept": isOffline && session.hasUnsentMove && !session.isPendingKept,
    "master-warming-up": session.isMastersTurn && session.masterDelay === "warming_up",
    "master-failed": session.isMastersTurn && session.masterDelay === "failed",
    "draw-possible": isPlaying && room.mode === "online" && !draw,
    "draw-sent": draw !== null && session.plays(draw),
    "draw-received": draw !== null && !session.plays(draw),
    "rematch-possible": mayRematch && rematch === null && !isOpponentDeleted,
    "opponent-deleted": isOpponentDeleted,
    "has-moves": Boolean(game?.ply),
    "no-rematch-to-answer": !isPlayer || rematch === null,
    "rematch-sent": rematch !== null && mySeats.includes(rematch),
    "rematch-received": isPlayer && rematch !== null && !mySeats.includes(rematch),
    "time-to-give": isPlaying && game.clock !== null && !room.rated && !room.tournament,
    "resign-possible": isPlaying && (abortIn === null || room.tournament),
    "abort-possible": abortIn !== null && !room.tournament,
    "abort-soon": isAbortSoon,
    "abort-offered": isWaitingToStart && Boolean(game?.clock) && !keepsWaiting,
    "long-wait": isPlaying && !session.plays(game.turn) && mayBeLong && !offersTurning && !isPast,
    deadline: deadline !== "",
    "claim-soon": claimIn !== null && claimIn > 0 && claimIn < SOON_MS,
    "claim-offered": claimIn !== null && claimIn <= 0 && !keepsWaiting,
    "claim-possible": claimIn !== null && claimIn <= 0,
  };
  if (downSince === null && !find('[data-when="offline"]').hidden) {
    announce(gettext("Connected again."));
  }
  for (const line of findAll("[data-deadline]")) update(line, { textContent: deadline });
  for (const element of findAll("[data-when]")) {
    const applies = Boolean(cases[element.dataset.when ?? ""]);
    const sentence = element.hidden && applies && sentenceOf(element);
    if (sentence) announce(sentence.textContent ?? "");
    update(element, { hidden: !applies });
  }
}

/**
 * What a screen reader is told when a panel appears.
 * @param {HTMLElement} panel
 */
const sentenceOf = (panel) =>
  panel.matches("[data-say]") ? panel : panel.querySelector(":scope > [data-say]:not([data-when])");
