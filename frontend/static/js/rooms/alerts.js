/** What a sighted player notices unprompted, spoken: a clock running down, and who is connected. */

import { otherSide, SIDES } from "../board/geometry.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { clockMs, isConnected, timeInWords } from "./players.js";

const WARNINGS_MS = [60_000, 30_000, 10_000];

/**
 * @param {import("./session.js").RoomSession} session
 * @returns {() => void} to call as time passes
 */
export function alertChecker(session) {
  /** @type {{ms: number | null, isOpponentHere: boolean} | null} */
  let before = null;
  return () => {
    const { game, room } = session.snapshot;
    const side = SIDES.find((each) => session.plays(each));
    if (!game || !side || room.mode !== "online") return;
    const ms = game.ending ? null : clockMs(session, side);
    const isOpponentHere = isConnected(session, otherSide(side));
    const was = before?.ms ?? null;
    if (ms !== null && was !== null && WARNINGS_MS.some((mark) => was > mark && ms <= mark)) {
      playSound("notify");
      announce(gettext("Your clock: %(time)s.", { time: timeInWords(ms) }));
    }
    if (before && !room.days_a_move && before.isOpponentHere !== isOpponentHere) {
      announce(
        isOpponentHere ? gettext("Your opponent is back.") : gettext("Your opponent is away."),
      );
    }
    before = { ms, isOpponentHere };
  };
}
