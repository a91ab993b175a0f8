/** The page of a tactic or of a mistake. The server judges each move; this plays out its answer. */

import { Board } from "../board/board.js";
import { readPosition, readWalls } from "../board/descriptions.js";
import { isWall, otherSide } from "../board/geometry.js";
import { isShortcut } from "../board/keyboard.js";
import { setupOf } from "../board/position.js";
import { describeMove, signed } from "../board/text.js";
import { listenToTypedMoves } from "../board/typed-move.js";
import { find, pageData } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { pause } from "../lib/time.js";
import { errorMessage } from "../review/api.js";
import { askUntilAnswered } from "./api.js";
import { addNote, drawScene, say } from "./screen.js";

/** @import { Hint, Reply, Turn } from "./api.js" */

// Long enough to see one move land before the next.
const [REPLY_MS, REFUTATION_MS] = [350, 600];
const LAST_HINT = 3;

/** @type {import("./api.js").Exercise} */
const exercise = pageData("exercise");
const { side, urls } = exercise;
const board = new Board(find("#game"), play);
let task = find("#coach-says").textContent ?? "";
/** The player's latest turn, to which a wrong move comes back. */
let { turn, rating } = exercise;
/** @type {Hint | null} */
let hint = null;
/** Counts the presses of Try again, each of which stops a refutation that is being played out. */
let retries = 0;

const show = (/** @type {import("./screen.js").Scene} */ scene) =>
  drawScene(board, exercise, scene);
const askForMove = () => show({ phase: "asking", line: turn.line, turn, hint });

/**
 * @param {string[]} line
 * @param {"waiting" | "wrong"} phase
 */
function showMove(line, phase) {
  const move = line[line.length - 1];
  show({ phase, line });
  playSound(isWall(move) ? "wall" : "move");
  announce(describeMove(line.length % 2 ? side : otherSide(side), move));
}

/** @param {string} move a legal one, which is drawn at once */
async function play(move) {
  showMove([...turn.line, move], "waiting");
  const [reply] = await Promise.all([send(urls.move, { move }), pause(REPLY_MS)]);
  if (reply?.turn && reply.verdict === "wrong") await refute(reply.turn, reply.says);
  else if (reply?.turn && reply.verdict === "solved") finish(reply.turn, reply);
  else if (reply?.turn) goOn(reply.turn);
  else {
    if (reply) say(gettext("Master cannot prove that this wins. Look for a clearer way."));
    askForMove();
  }
}

/** @param {Turn} next */
function goOn(next) {
  [turn, hint, task] = [next, null, gettext("Good so far. Keep going.")];
  showMove(turn.line, "waiting");
  say(task, { mood: "done" });
  askForMove();
}

/**
 * @param {Turn} end
 * @param {Reply} reply
 */
function finish(end, { praise = gettext("Solved! Now you win the race."), says }) {
  show({ phase: "solved", line: end.line, turn: end });
  playSound("win");
  say(praise, { more: says, mood: "done" });
  find("#next").focus({ preventScroll: true });
}

/**
 * @param {Turn} end
 * @param {string} [says]
 */
async function refute(end, says) {
  const [mine, first] = [retries, turn.line.length + 1];
  const [move, answer] = end.line.slice(first - 1);
  const words = answer
    ? gettext("Not %(move)s. Master answers %(answer)s.", { move, answer })
    : gettext("Not %(move)s.", { move });
  playSound("refused");
  say(words, { more: says, mood: "wrong" });
  show({ phase: "wrong", line: end.line.slice(0, first) });
  find("#try-again").focus({ preventScroll: true });
  for (let plies = first + 1; plies <= end.line.length; plies++) {
    showMove(end.line.slice(0, plies), "wrong");
    await pause(REFUTATION_MS);
    if (mine !== retries) return;
  }
  show({ phase: "wrong", line: end.line, turn: end });
  const [yours, masters] = [end.routes[side].length - 1, end.routes[otherSide(side)].length - 1];
  const race = gettext("Steps to go: you %(yours)s, Master %(masters)s.", { yours, masters });
  addNote([says, race].filter(Boolean).join(" "));
}

function tryAgain() {
  retries++;
  say(hint?.says ?? task);
  askForMove();
  find(".board__canvas").focus({ preventScroll: true });
}

async function giveHint() {
  if (!board.state.legal) return;
  // The board waits, because a hint may count against the player before it is shown.
  show({ phase: "waiting", line: turn.line });
  const reply = await send(urls.hint, { level: Math.min((hint?.level ?? 0) + 1, LAST_HINT) });
  if (reply?.hint) {
    hint = reply.hint;
    say(hint.says, { more: hint.level < LAST_HINT ? gettext("Press Hint again for more.") : "" });
  }
  askForMove();
}

/**
 * @param {string} url
 * @param {object} fields
 * @returns {Promise<Reply | null>} null if it was refused, and the coach has said why
 */
async function send(url, fields) {
  try {
    const reply = await askUntilAnswered(url, { ...fields, line: turn.line.join(" ") }, addNote);
    showRating(reply.rating);
    return reply;
  } catch (error) {
    say(errorMessage(error));
    return null;
  }
}

/** @param {number | null} [now] */
function showRating(now) {
  if (typeof now !== "number" || typeof rating !== "number" || now === rating) return;
  const change = signed(now - rating);
  rating = now;
  find("#rating").textContent = `${now} (${change})`;
  announce(gettext("Rating %(change)s", { change }));
}

find("#hint").addEventListener("click", giveHint);
find("#try-again").addEventListener("click", tryAgain);
document.addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() === "h" && isShortcut(event) && !event.repeat) giveHint();
});
listenToTypedMoves(board, find("#typed-move"));
const { portraits, flipped } = exercise;
board.show({ setup: setupOf(exercise.start), portraits, flipped, isLive: true });
askForMove();
announce(`${task} ${readPosition(board.state)} ${readWalls(board.state)}`);
