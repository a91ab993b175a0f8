/** Sounds, confetti and spoken words for what has changed since the last look at the room. */

import { isWall, moverOf, otherSide } from "../board/geometry.js";
import { describeMove } from "../board/text.js";
import { confetti } from "../lib/confetti.js";
import { find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce, hideToast, toast } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { isCelebrated, resultWords } from "./result.js";

/** @import { RoomSession } from "./session.js" */

/**
 * @param {RoomSession} session
 * @returns {() => void} to call after each change
 */
export function announcer(session) {
  const { first } = session.setup;
  let before = { game: session.snapshot.game, plies: session.moves.length };
  // Whoever has yet to move is told their colour, though the game began before the page did.
  const firstPly = session.plays(first) ? 0 : 1;
  const isNew = before.game && !before.game.ending && before.plies <= firstPly;
  if (isNew && session.mySeats.length === 1) toast(kickOffWords(session));
  return () => {
    const { game } = session.snapshot;
    const { moves } = session;
    if (game && game.number !== before.game?.number) {
      playSound("notify");
      toast(kickOffWords(session));
    } else if (game && before.game) {
      // The player's own move outdates the kick-off's words, and any refusal before it.
      if (moves.length > before.plies && session.plays(moverOf(before.plies + 1, first)))
        hideToast();
      moves.slice(before.plies).forEach((move, index) => {
        announce(describeMove(moverOf(before.plies + index + 1, first), move));
      });
      if (moves.length > before.plies) playSound(isWall(moves.at(-1) ?? "") ? "wall" : "move");
      if (moves.length > before.plies && session.canMove && session.mySeats.length === 1) {
        announce(gettext("Your turn."));
      }
      if (game.ending && !before.game.ending) announceResult(session, game);
      offers(session, before.game, game);
      gifts(session, before.game, game);
    }
    before = { game, plies: moves.length };
  };
}

/** @param {RoomSession} session */
function kickOffWords(session) {
  const { odds } = find("#game").dataset;
  if (odds && session.mySeats.length)
    return `${gettext("Kick-off! You are Blue and move first.")} ${odds}.`;
  if (session.setup.first === "orange") {
    if (session.mySeats.length !== 1) return gettext("Kick-off! Orange moves first.");
    const asOrange = gettext("Kick-off! You are Orange and move first.");
    return session.plays("orange") ? asOrange : gettext("Kick-off! You are Blue.");
  }
  if (session.mySeats.length !== 1) return gettext("Kick-off! Blue moves first.");
  const asBlue = gettext("Kick-off! You are Blue and move first.");
  return session.plays("blue") ? asBlue : gettext("Kick-off! You are Orange.");
}

/**
 * @param {RoomSession} session
 * @param {import("./session.js").Game} game
 */
function announceResult(session, game) {
  const { headline, reason } = resultWords(session, game);
  announce(`${headline.replace(/[^!.]$/, "$&.")} ${reason}`);
  announce(find(".result__score").textContent ?? "");
  // The card and not its button, so that one Enter too many does not start a rematch.
  if (!document.querySelector("dialog[open]")) find("#result").focus({ preventScroll: true });
  hideToast();
  if (!game.winner) return playSound("notify");
  if (!isCelebrated(session, game)) return playSound("lose");
  playSound("win");
  confetti(find(".board"));
}

/**
 * @param {RoomSession} session
 * @param {import("./session.js").Game} before
 * @param {import("./session.js").Game} game
 */
function offers({ mySeats }, before, game) {
  if (mySeats.length !== 1) return;
  /** @param {import("./session.js").Game} when */
  const offerer = (when) => (when.draw_offer ? when.seats[when.draw_offer] : when.rematch_offer);
  const [was, is] = [offerer(before), offerer(game)];
  if (was === is || before.ending !== game.ending) return;
  if (is === null) {
    toast(game.ending ? gettext("No rematch for now.") : gettext("No draw. Play on."));
  } else if (is !== mySeats[0]) {
    playSound("notify");
    if (matchMedia("(pointer: fine)").matches) announce(gettext("Press O to answer."));
  } else if (game.ending) announce(gettext("Rematch offered"));
}

/**
 * @param {RoomSession} session
 * @param {import("./session.js").Game} before
 * @param {import("./session.js").Game} game
 */
function gifts(session, before, game) {
  if (game.times_given <= before.times_given || game.ply !== before.ply) return;
  if (!game.clock || !before.clock || !session.mySeats.length) return;
  // Only the clock that stands still can be compared.
  const idle = otherSide(game.turn);
  const receiver = game.clock[idle] > before.clock[idle] ? idle : game.turn;
  toast(
    session.plays(receiver)
      ? gettext("Your opponent gave you more time.")
      : gettext("You gave your opponent more time."),
  );
}
