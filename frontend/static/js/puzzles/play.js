/** The play screen: joins the pitch, the cards and the buttons to the game. */

import { find, findAll, pageData } from "../lib/dom.js";
import { announce } from "../lib/notices.js";
import { ignoreSecondTap } from "../lib/presses.js";
import { ActionMenu } from "./action-menu.js";
import { CardStrip } from "./card-strip.js";
import { share } from "./daily.js";
import { actionWords, blameWords, cardWords, positionWords, statusNote } from "./descriptions.js";
import { Game } from "./game.js";
import { carried, drop, lookedAt, optionsAt, tap } from "./gestures.js";
import { Grid } from "./grid.js";
import { Link } from "./link.js";
import { Overview } from "./overview.js";
import { Pitch } from "./pitch.js";
import { planWords } from "./reaction-plans.js";
import { Replay } from "./replay.js";
import { celebrate } from "./result.js";
import { Screen } from "./screen.js";

const root = find("#puzzle");
const data = pageData("puzzle-data");
const pitch = new Pitch(data.teams);
const link = new Link(data.url, find(".pz-wait"));
const game = new Game(data, pitch, link);
const grid = new Grid(
  pitch,
  {
    choose: chooseSquare,
    lift: (square) => pickUp(carried(game, square)),
    drop: (name, square) => perform(`${name} to ${square}`, () => drop(game, name, square)),
  },
  game.scene.ball,
);
const actionMenu = new ActionMenu(grid, data.teachesHigh, (action) =>
  perform(action, () => game.act(action)),
);
const cardStrip = new CardStrip(find(".pz-deck"), data.teams, chooseCard);
const overview = new Overview(root, data.teams, chooseCard);
const screen = new Screen(root, game, grid, cardStrip, overview);
const replay = new Replay(
  pitch,
  root,
  (scene, count) => {
    const { film } = replay;
    if (!film) return;
    game.replayed = { scene, count };
    keepingFocus(() => screen.drawReplay(film, scene, count));
  },
  (text) => {
    screen.say({ text });
    announce(text);
  },
);

/**
 * @param {string} key equal for presses that ask for the same
 * @param {() => unknown} work
 */
async function perform(key, work) {
  const { queue } = game;
  const isRepeat = queue.lastKey === key;
  if (link.isStalled) {
    if (queue.firstKey === key) return link.resend();
    link.giveUp();
    await queue.finished;
    await enqueue(key, work);
    // The command that was given up may have arrived all the same.
    return void game.refresh();
  }
  // Whoever presses again before anything has happened wants it once. Undo is meant to be repeated.
  if (!isRepeat || (key === "undo" && !link.isSlow)) await enqueue(key, work);
}

/**
 * @param {string} key
 * @param {() => unknown} work
 */
async function enqueue(key, work) {
  root.ariaBusy = "true";
  await game.queue.add(key, work);
  root.ariaBusy = String(game.queue.isBusy);
}

/** @param {string} square */
async function chooseSquare(square) {
  if (replay.film) return;
  const player = link.isStalled && lookedAt(game, square);
  if (player) return game.choose(player);
  const playDefault = () => {
    const usual = actionMenu.defaultAt(square);
    actionMenu.close();
    return usual && game.act(usual);
  };
  // The first tap is still waiting its turn, and may yet open the menu.
  if (game.queue.lastKey === square && !link.isStalled) return enqueue(square, playDefault);
  const { classList } = /** @type {HTMLElement} */ (grid.buttons.get(square));
  classList.add("is-pressed");
  await perform(square, () => {
    const isDefault = !!actionMenu.defaultAt(square);
    const opensMenu = !isDefault && optionsAt(game, square).length > 1;
    if (!opensMenu && game.queue.lastKey === square) ignoreSecondTap();
    if (isDefault) return playDefault();
    actionMenu.close();
    return tap(game, square, (all) => actionMenu.open(all));
  });
  classList.remove("is-pressed");
}

/**
 * In its turn, since the chosen card decides what the taps before and after it mean.
 * @param {string} name
 */
function chooseCard(name) {
  if (link.isStalled) return game.choose(name);
  cardStrip.show(name);
  overview.show(name);
  enqueue(`card ${name}`, () => game.choose(name));
}

/** @param {string | undefined} name */
function pickUp(name) {
  if (!name || game.queue.isBusy || replay.film) return undefined;
  game.choose(name);
  return name;
}

/**
 * If drawing hides the focused button, the keyboard goes on from somewhere useful.
 * @param {() => void} redraw
 */
function keepingFocus(redraw) {
  // Afterwards the browser may already have dropped it.
  const focused = document.activeElement;
  redraw();
  if (!root.contains(focused) || !focused?.closest("[hidden]")) return;
  const next = findAll("[data-first]", root).find((button) => !button.closest("[hidden]"));
  (next ?? grid.buttons.get(game.scene.ball))?.focus({ preventScroll: true });
}

function draw() {
  if (game.isMoving) return;
  if (replay.film) return screen.drawChoice(replay.isMoving);
  actionMenu.close();
  keepingFocus(() => screen.draw());
}

/** @type {Record<string, () => unknown>} */
const COMMANDS = {
  kickoff: () => game.kickOff(),
  bench: () => game.place(game.chosen, null),
  undo: () => game.undo(),
  rewind: () => game.rewind(),
  retry: () => game.retry(),
  renew: () => game.retry(),
  hint: () => game.hint(),
  replay: () => void replay.open(game.state.film),
  solution: async () => {
    const film = await game.solution();
    if (film) replay.open(film);
  },
  leave: async () => {
    await replay.close();
    game.replayed = null;
    draw();
  },
  position: () => announce(positionWords(game)),
  actions: () => announce(actionWords(game)),
};

root.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-do]") : null;
  if (!(button instanceof HTMLElement) || button.ariaDisabled === "true") return;
  const command = button.dataset.do ?? "";
  if (command !== "undo") ignoreSecondTap();
  // Browsers share and copy only from within the click itself.
  if (command === "share") share(game.state.daily?.share ?? "");
  else if (link.isSlow && button.matches(".pz-read")) COMMANDS[command]();
  else perform(command, COMMANDS[command]);
});

root.addEventListener("keydown", (event) => {
  // Many keyboards need Option, or AltGr (which Windows reports as Ctrl and Alt), to type a bracket.
  const isTyped = event.altKey ? "[]".includes(event.key) : !event.ctrlKey;
  if (!isTyped || event.metaKey || event.repeat) return;
  const key = CSS.escape(event.key.toLowerCase());
  const buttons = findAll(`[aria-keyshortcuts="${key}" i]`, root);
  buttons.find((button) => !button.closest("[hidden]"))?.click();
});

for (const [name, card] of cardStrip.cards) {
  card.addEventListener("pointerdown", (event) => {
    const canPlace = () => game.isPlacing && name in game.state.places;
    if (!canPlace()) return;
    // A sideways swipe belongs to the strip; only a pull toward the pitch picks the player up.
    grid.watchDrag(event, (across, down) => {
      const isSwipe = event.pointerType === "touch" && Math.abs(across) > Math.abs(down);
      return isSwipe ? undefined : pickUp(name);
    });
  });
}

game.addEventListener("change", draw);
game.addEventListener("choose", () => {
  const card = cardStrip.cards.get(game.chosen);
  const drawn = game.plans.length ? game.plans.map(planWords).join(" ") : statusNote(game).text;
  announce(`${card ? cardWords(card) : ""}. ${drawn}`);
});
game.addEventListener("reaction", (event) => {
  screen.showReaction(/** @type {CustomEvent} */ (event).detail);
});
game.addEventListener("acted", () => {
  if (game.state.status === "playing") announce(statusNote(game).text);
  if (game.state.blame) announce(blameWords(game));
  if (game.state.status !== "goal") return;
  celebrate(game);
  announce(`${find("[data-verdict]").textContent} ${game.state.daily?.comparison ?? ""}`);
  find("[data-first]", find(".pz-result")).focus({ preventScroll: true });
});
document.addEventListener("visibilitychange", () => document.hidden || game.refresh());
addEventListener("pageshow", ({ persisted }) => persisted && game.refresh());

grid.element.setAttribute("aria-describedby", "puzzle-status puzzle-keys");
find(".pz-board").prepend(pitch.element, grid.element);
screen.draw();

// A small screen has no room for a lesson's text beside the pitch, so it comes first.
const lesson = /** @type {HTMLDialogElement | null} */ (document.querySelector("#puzzle-lesson"));
if (lesson && !game.state.revision && !find(".pz-lesson").offsetParent) lesson.showModal();
