/** The page of a room: joins the session to the board and the panels. */

import { Board } from "../board/board.js";
import { isWall } from "../board/geometry.js";
import { isShortcut } from "../board/keyboard.js";
import { drawMoveList } from "../board/move-list.js";
import { listenToTypedMoves } from "../board/typed-move.js";
import { find, findAll, pageData, update } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/notices.js";
import { playSound } from "../lib/sound.js";
import { drawNextStep } from "../practice/next-step.js";
import { noteBoard } from "../tournaments/last-board.js";
import { alertChecker } from "./alerts.js";
import { announcer } from "./announcements.js";
import { offerSharing } from "./invitation.js";
import { Orientation } from "./orientation.js";
import { drawPanels } from "./panels.js";
import { Past } from "./past.js";
import { drawPlayers, portraitsOf } from "./players.js";
import { drawResult } from "./result.js";
import { RoomSession } from "./session.js";
import { drawWatchers } from "./watchers.js";

const TICK_MS = 100;
const root = find("#game");
const title = document.title;
export const session = new RoomSession(pageData("room-start"), draw, (sentence) => {
  playSound("refused");
  toast(sentence);
});
const board = new Board(root, (move) => session.play(move));
const announceChanges = announcer(session);
const checkAlerts = alertChecker(session);
const past = new Past(session, draw);
const orientation = new Orientation(session, draw);
/** The turn in which the player chose to keep waiting; they are asked again in another. */
let keepsWaitingIn = "";

const turnKey = () => `${session.snapshot.game?.number}.${session.snapshot.game?.ply}`;

function draw() {
  const { game } = session.snapshot;
  const { moves } = session;
  const legal = game && { pawnMoves: game.pawn_moves, illegalWalls: game.illegal_walls };
  board.show({
    moves: moves.slice(0, past.ply),
    portraits: portraitsOf(session),
    flipped: orientation.isFlipped,
    isLive: true,
    legal: session.canMove && !past.isShown ? legal : null,
    whyNoMove: past.isShown ? gettext("This is an earlier position. Go back to the game.") : "",
  });
  find("#past-label").textContent = past.label;
  root.classList.toggle("room--past", past.isShown);
  find(".board__canvas").dataset.surface = past.isShown ? "past" : "";
  root.classList.toggle("room--over", Boolean(game?.ending));
  root.dataset.winner = (!past.isShown && game?.winner) || "";
  if (game?.ending) {
    drawResult(session, game);
    drawNextStep(session, game);
    if (document.querySelector("[data-tournament]")) import("../tournaments/following.js");
  }
  for (const link of findAll("[data-game-link]")) {
    link.setAttribute("href", link.dataset.gameLink?.replace("CODE", game?.code ?? "") ?? "");
  }
  const isMyTurn = session.canMove && session.mySeats.length === 1;
  document.title = isMyTurn ? `● ${gettext("Your turn")} · ${title}` : title;
  tick();
  // Last, since it scrolls to the move by the layout that the rest has made.
  drawMoveList(find(".moves"), moves, session.setup.first, past.ply, (ply) => past.goTo(ply));
  announceChanges();
  orientation.followGame();
}

/** What changes with time alone: clocks, presence, a late move, and the countdown to a deadline. */
function tick() {
  drawPlayers(session, board.state);
  checkAlerts();
  drawPanels(session, {
    keepsWaiting: keepsWaitingIn === turnKey(),
    isPast: past.isShown,
    offersTurning: orientation.isOffered,
  });
  const unsent = session.hasUnsentMove && !past.isShown ? session.pending?.move : "";
  const piece = unsent && (isWall(unsent) ? "wall" : session.snapshot.game?.turn);
  update(root.dataset, { unsent: piece ?? "" });
}

for (const button of findAll("[data-command]")) {
  button.addEventListener("click", () => session.command(button.dataset.command ?? ""));
}
for (const button of findAll("[data-keeps-waiting]")) {
  button.addEventListener("click", () => {
    keepsWaitingIn = turnKey();
    tick();
  });
}
document.addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "o" || !isShortcut(event)) return;
  const answers = findAll('.offer button, [data-when="rematch-received"] button', root);
  const answer = answers.find((button) => !button.closest("[hidden]"));
  (answer ?? find(".options-button")).focus();
  if (!answer) find(".options-button").click();
});

listenToTypedMoves(board, find("#typed-move"));
offerSharing();
session.listen(({ type, watchers = 0 }) => type === "pong" && drawWatchers(watchers));
const isPlaying = session.mySeats.length > 0 && !session.snapshot.game?.ending;
if (session.snapshot.room.tournament && isPlaying) noteBoard(location.pathname);
board.show({ setup: session.setup });
draw();
setInterval(() => document.hidden || tick(), TICK_MS);
