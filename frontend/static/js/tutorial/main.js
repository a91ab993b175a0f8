/** The tutorial's page: joins the steps to the board and to the coach's words. */

import { Board } from "../board/board.js";
import { readPosition, readWalls } from "../board/descriptions.js";
import { illegalWallShape, wallShape } from "../board/drawing.js";
import { isWall } from "../board/geometry.js";
import { squareShape } from "../board/pitch.js";
import { describeMove, wallName } from "../board/text.js";
import { listenToTypedMoves } from "../board/typed-move.js";
import { confetti } from "../lib/confetti.js";
import { find, findAll, pageData } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { pause } from "../lib/time.js";
import { Attempt } from "./attempt.js";
import { instructions, watchDevice } from "./instructions.js";

// Long enough to see one's own move land before it is answered or taken back.
const BEAT_MS = 350;
// Long enough to read the board's own reason against a wall.
const REASON_MS = 900;

/** @type {import("./attempt.js").Lesson[]} */
const lessons = pageData("lessons");
const board = new Board(find("#game"), play, tryIllegal);
const { portrait = "ronaldo" } = find("#game").dataset;
board.show({ portraits: { blue: portrait, orange: portrait === "messi" ? "ronaldo" : "messi" } });
const device = watchDevice(drawWords);
let attempt = new Attempt(lessons[0]);

const stepNumber = () => lessons.indexOf(attempt.lesson) + 1;

/** @param {import("./attempt.js").Lesson} lesson */
function begin(lesson) {
  attempt = new Attempt(lesson);
  history.replaceState(null, "", `#${lesson.key}`);
  board.show({ setup: lesson.setup, isLive: true });
  draw();
  const step = { number: stepNumber(), all: lessons.length, title: lesson.title };
  announce(`${gettext("Step %(number)s of %(all)s: %(title)s.", step)} ${lesson.task}`);
  const walls = Object.keys(lesson.setup.walls).length ? readWalls(board.state) : "";
  announce(`${readPosition(board.state)} ${walls}`);
  announce(`${instructions(lesson.skill, device())} ${hintInWords()}`);
}

function goOn() {
  const lesson = lessons[stepNumber()];
  if (!lesson) return /** @type {HTMLDialogElement} */ (find("#tutorial-end")).showModal();
  begin(lesson);
  find(".board__canvas").focus({ preventScroll: true });
}

/** @param {string} move a legal one, which is drawn at once */
function play(move) {
  board.show({ moves: [...attempt.progress.moves, move], legal: null });
  playSound(isWall(move) ? "wall" : "move");
  announce(describeMove("blue", move));
  judge(move, BEAT_MS);
}

/**
 * A wall that is still being aimed is no wrong try, but it does pass the step about sealing in.
 * @param {string} move
 * @param {boolean} [isAiming]
 */
function tryIllegal(move, isAiming = false) {
  if (board.state.legal && (!isAiming || attempt.lesson.skill === "seal")) judge(move, 0);
}

/**
 * @param {string} move
 * @param {number} pauseMs
 */
async function judge(move, pauseMs) {
  const mine = attempt;
  const { moves: before, done } = mine.progress;
  if (done) return;
  const [isLatest] = await Promise.all([mine.submit(move, sayWaiting), pause(pauseMs)]);
  if (mine.progress.refused) await pause(REASON_MS);
  if (!isLatest || mine !== attempt) return;
  draw();
  comment(before.length + 1);
}

function sayWaiting() {
  if (!attempt.isSlow) return;
  drawWords();
  announce(find("#coach-how").textContent ?? "");
}

/** @param {number} heard how many of the moves have been spoken */
function comment(heard) {
  const { lesson, progress } = attempt;
  for (const reply of progress.moves.slice(heard)) announce(describeMove("orange", reply));
  if (progress.pointer) {
    playSound("refused");
    announce(`${progress.pointer} ${hintInWords()}`);
  } else if (progress.done) {
    const isLast = stepNumber() === lessons.length;
    playSound(isLast ? "win" : "notify");
    if (isLast) confetti(find(".board"));
    announce(lesson.praise);
    find("#next").focus({ preventScroll: true });
  }
}

/** Walls are outlined from the start; anything else only after a wrong try. */
function shownHint() {
  const { lesson, progress } = attempt;
  return progress.pointer || !["pawn", "both"].includes(lesson.skill) ? progress.hint : null;
}

function hintInWords() {
  const hint = shownHint();
  if (!hint) return "";
  return gettext("Outlined: %(move)s.", { move: isWall(hint) ? wallName(hint) : hint });
}

/** @param {boolean} flipped */
function overlay(flipped) {
  const { refused } = attempt.progress;
  if (refused) return [illegalWallShape(refused, flipped)];
  const hint = shownHint();
  return hint ? [(isWall(hint) ? wallShape : squareShape)(hint, flipped, "outline")] : [];
}

function draw() {
  const { moves, legal, done } = attempt.progress;
  board.show({ moves, legal, overlay });
  find("#game").classList.toggle("tutorial--walls", isWall(shownHint() ?? ""));
  find("#next").hidden = !done;
  find("#lesson-tools").hidden = done;
  findAll(".steps a").forEach((link, index) => {
    link.ariaCurrent = index + 1 === stepNumber() ? "step" : null;
    if (done && link.ariaCurrent) link.classList.add("steps__passed");
  });
  drawWords();
}

function drawWords() {
  const { lesson, progress } = attempt;
  find("#coach-title").textContent = lesson.title;
  find("#coach-count").textContent = `${stepNumber()}/${lessons.length}`;
  find(".coach").dataset.mood = progress.done ? "done" : progress.pointer ? "wrong" : "";
  find("#coach-says").textContent = progress.done ? lesson.praise : progress.pointer || lesson.task;
  const how = progress.done ? "" : instructions(lesson.skill, device());
  find("#coach-how").textContent = attempt.isSlow ? gettext("Waiting for the server…") : how;
}

const lessonAt = (/** @type {string} */ hash) => lessons.find(({ key }) => `#${key}` === hash);

find("#next").addEventListener("click", goOn);
find("#skip").addEventListener("click", goOn);
for (const link of findAll(".steps a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault(); // Steps stay out of the history, so that Back leaves the tutorial.
    begin(lessonAt(link.getAttribute("href") ?? "") ?? attempt.lesson);
    scrollTo(0, 0);
    find(".board__canvas").focus({ preventScroll: true });
  });
}
addEventListener("hashchange", () => begin(lessonAt(location.hash) ?? attempt.lesson));
listenToTypedMoves(board, find("#typed-move"));
begin(lessonAt(location.hash) ?? lessons[0]);
