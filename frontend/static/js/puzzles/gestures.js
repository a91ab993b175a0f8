/** What a tap or a drag on the pitch means. The server decides whether it is allowed. */

import { gettext } from "../lib/i18n.js";
import { KEEPER } from "./cards.js";
import { TARGETS } from "./geometry.js";
import { CANCELLED } from "./grid.js";

/** @import { Game } from "./game.js" */
/** @import { Option } from "./types.js" */

/**
 * @param {Game} game
 * @param {string} square
 */
export function occupant({ scene, teams }, square) {
  if (square === teams.goalkeeper.square) return KEEPER;
  const squares = Object.entries({ ...scene.attackers, ...scene.defenders });
  return squares.find(([, at]) => at === square)?.[0];
}

/**
 * The legal actions that a tap reaches: the holder's, and the chosen player's runs.
 * @param {Game} game
 */
export function offered({ state, chosen, isPlacing }) {
  return isPlacing ? [] : state.options.filter((it) => it.kind !== "run" || it.actor === chosen);
}

/**
 * @param {Game} game
 * @param {string} square
 */
export const optionsAt = (game, square) => offered(game).filter((it) => it.square === square);

/**
 * The player whose card a tap would choose, if that is all that it does.
 * @param {Game} game
 * @param {string} square
 */
export function lookedAt(game, square) {
  const name = occupant(game, square);
  if (!name || game.state.status !== "playing" || game.isPlacing) return name;
  const isReceiver = game.scene.attackers[name] && name !== game.scene.holder;
  return isReceiver || optionsAt(game, square).length ? undefined : name;
}

/**
 * @param {Game} game
 * @param {string} square
 * @param {(options: Option[]) => void} offer shows a choice between actions on one square
 */
export async function tap(game, square, offer) {
  const name = occupant(game, square);
  const isTarget = TARGETS.includes(square);
  if (name && lookedAt(game, square)) return game.choose(name);
  if (game.state.status !== "playing") return;
  if (game.isPlacing && !isTarget) return placeOn(game, square);
  const options = optionsAt(game, square);
  if (options.length > 1) return offer(options);
  if (options.length) return game.act(options[0].action);
  // Nothing legal is here. Sending it all the same brings back the reason.
  if (isTarget) return game.act(`shoot ${square}`);
  return name ? reachFor(game, name) : moveTo(game, game.chosen, square);
}

/**
 * @param {Game} game
 * @param {string} square
 */
function placeOn(game, square) {
  const { places } = game.state;
  if (places[game.chosen]?.includes(square)) return game.place(game.chosen, square);
  const fitting = Object.keys(places).filter((name) => places[name].includes(square));
  const name = places[game.chosen] ? game.chosen : fitting.length === 1 && fitting[0];
  if (name) return game.place(name, square);
  game.say({ text: gettext("Choose an attacker’s card first, then a lit square.") });
}

/**
 * A teammate whom no pass reaches: perhaps he is wanted for a run.
 * @param {Game} game
 * @param {string} name
 */
async function reachFor(game, name) {
  const canRun = game.state.options.some(({ kind, actor }) => kind === "run" && actor === name);
  game.chosen = name;
  await game.act(`pass ${name}`, { isChoice: canRun });
  if (!canRun || !game.note?.square) return;
  const advice = gettext("%(name)s can run to a lit square.", { name });
  game.say({ text: `${game.note.text} ${advice}`, square: game.note.square });
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {string} square
 */
function moveTo(game, name, square) {
  const mover = game.scene.attackers[name] ? name : game.scene.holder;
  return game.act(mover === game.scene.holder ? `step ${square}` : `run ${mover} ${square}`);
}

/**
 * Who a drag from this square carries.
 * @param {Game} game
 * @param {string} square
 */
export function carried(game, square) {
  const name = occupant(game, square) ?? "";
  const canMove = game.isPlacing
    ? name in game.state.places
    : game.state.options.some(({ kind, actor }) => actor === name && /^(run|step)$/.test(kind));
  return canMove ? name : undefined;
}

/**
 * @param {Game} game
 * @param {string} name
 * @param {string} square
 */
export function drop(game, name, square) {
  const isOff = !square || TARGETS.includes(square);
  const from = game.scene.attackers[name];
  if (square === CANCELLED || square === from || (isOff && !(game.isPlacing && from))) {
    return game.choose(name);
  }
  return game.isPlacing ? game.place(name, isOff ? null : square) : moveTo(game, name, square);
}
