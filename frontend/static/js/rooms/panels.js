/** Which of the page's panels and buttons apply now. Each names its case in `data-when`. */

import { otherSide } from "../board/geometry.js";
import { find, findAll } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { awayMs } from "./players.js";

/** @import { RoomSession } from "./session.js" */

const OFFLINE_AFTER_MS = 1000;
const WARN_OF_CLAIM_MS = 10_000;

/**
 * How long until the player may claim the win; null while the opponent is here or not to move.
 * @param {RoomSession} session
 */
function claimInMs(session) {
  const { game, room } = session.snapshot;
  if (!game || game.ending || room.mode !== "online" || session.downSince !== null) return null;
  const away = awayMs(session, game.turn);
  if (!session.plays(otherSide(game.turn)) || away === 0) return null;
  const gone = Math.min(away, game.turn_ms + Date.now() - session.readAt.game);
  return gone < Math.min(WARN_OF_CLAIM_MS, room.abandon_ms) ? null : room.abandon_ms - gone;
}

/**
 * @param {RoomSession} session
 * @param {{isClaimDismissed: boolean, isPast: boolean, offersTurning: boolean}} view
 */
export function drawPanels(session, { isClaimDismissed, isPast, offersTurning }) {
  const { mySeats, downSince } = session;
  const { game, room } = session.snapshot;
  const isPlayer = mySeats.length > 0;
  const isOver = Boolean(game?.ending);
  const isPlaying = isPlayer && game !== null && !isOver;
  const draw = isPlaying ? game.draw_offer : null;
  const rematch = game?.rematch_offer ?? null;
  const claimIn = claimInMs(session);
  const isOffline = downSince !== null && Date.now() - downSince > OFFLINE_AFTER_MS;
  /** @type {Record<string, boolean>} */
  const cases = {
    waiting: game === null,
    started: game !== null,
    playing: isPlaying,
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
    "rematch-possible": isPlayer && rematch === null,
    "no-rematch-to-answer": !isPlayer || rematch === null,
    "rematch-sent": rematch !== null && mySeats.includes(rematch),
    "rematch-received": isPlayer && rematch !== null && !mySeats.includes(rematch),
    "claim-soon": claimIn !== null && claimIn > 0,
    "claim-offered": claimIn !== null && claimIn <= 0 && !isClaimDismissed,
    "claim-possible": claimIn !== null && claimIn <= 0,
  };
  if (downSince === null && !find('[data-when="offline"]').hidden) {
    announce(gettext("Connected again."));
  }
  for (const element of findAll("[data-when]")) {
    const applies = Boolean(cases[element.dataset.when ?? ""]);
    const sentence = element.hidden && applies && sentenceOf(element);
    if (sentence) announce(sentence.textContent ?? "");
    if (element.hidden === applies) element.hidden = !applies;
  }
  if (claimIn !== null) {
    find("#claim-countdown").textContent = gettext(
      "Your opponent is away. You can claim the win in %(seconds)s s.",
      { seconds: Math.ceil(claimIn / 1000) },
    );
  }
}

/**
 * What a screen reader is told when a panel appears.
 * @param {HTMLElement} panel
 */
const sentenceOf = (panel) =>
  panel.matches("[data-say]") ? panel : panel.querySelector(":scope > [data-say]:not([data-when])");
