/** The game in words: the status line, the squares' labels and the read-outs. */

import { gettext } from "../lib/i18n.js";
import { KEEPER } from "./cards.js";
import { heading, TARGETS } from "./geometry.js";
import { occupant, offered, optionsAt } from "./gestures.js";
import { squareWords } from "./reaction-plans.js";
import { coverWords, moveWords, thenWords } from "./text.js";

/** @import { Game, Note } from "./game.js" */
/** @import { Option, Scene } from "./types.js" */

/**
 * @param {Game} game
 * @returns {Note}
 */
export function statusNote(game) {
  const { state } = game;
  const loss = state.film.frames.at(-1)?.loss;
  if (game.note) return game.note;
  if (loss) return { ...loss, text: `${loss.text} ${blameWords(game)}`.trim(), tone: "bad" };
  if (state.hint) return { text: state.hint.text, tone: state.hint.pending ? "waiting" : "hint" };
  if (state.status === "goal") {
    return { text: gettext("Goal in %(moves)s!", { moves: moveWords(game.moves) }), tone: "good" };
  }
  if (state.stuck && !game.isPlacing) {
    return { text: gettext("Stuck: no action is left. Undo or Retry."), tone: "bad" };
  }
  if (game.plans.length) {
    const name = game.chosen;
    return {
      text: gettext("Stripes: the trigger. Dashes: where %(name)s goes.", { name }),
    };
  }
  return { text: game.isPlacing ? placingPrompt(game) : playingPrompt(game) };
}

/**
 * The reaction that lost the attempt, if one did.
 * @param {Game} game
 */
export function blameWords({ state: { blame }, teams }) {
  const reactions = teams.defenders?.find(({ name }) => name === blame?.name)?.reactions;
  if (!blame || !reactions) return "";
  const values = {
    name: blame.name,
    move: blame.move,
    does: thenWords(reactions[blame.index].then),
  };
  return gettext("Move %(move)s set off the reaction “%(name)s %(does)s”.", values);
}

/** @param {Game} game */
function placingPrompt({ state, scene, chosen }) {
  const waiting = Object.keys(state.places).filter((name) => !scene.attackers[name]);
  if (waiting.includes(chosen)) return gettext("Put %(name)s on a lit square.", { name: chosen });
  if (!waiting.length) return gettext("Happy with the line-up? Kick off.");
  return gettext("On the bench: %(names)s. Place more, or kick off.", {
    names: waiting.join(", "),
  });
}

/** @param {Game} game */
function playingPrompt(game) {
  const { holder, high } = game.scene;
  const name = holder ?? "";
  const kinds = new Set(offered(game).map((option) => option.kind));
  if (game.state.stepped)
    return gettext("%(name)s has stepped and must pass on the ground.", { name });
  if (kinds.has("run")) {
    return gettext("Pick a lit square for %(name)s to run to.", { name: game.chosen });
  }
  const ways = [
    kinds.has("shoot") && gettext("a target to shoot"),
    (kinds.has("pass") || kinds.has("high")) && gettext("a teammate to pass"),
    kinds.has("step") && gettext("a lit square to step"),
    game.state.options.some(({ kind }) => kind === "run") && gettext("a card to run"),
  ].filter((way) => way !== false);
  const list = new Intl.ListFormat(document.documentElement.lang, { type: "disjunction" });
  const values = { name, ways: list.format(ways.slice(0, 2)) };
  return high
    ? gettext("%(name)s has a high ball. Pick %(ways)s.", values)
    : gettext("%(name)s has the ball. Pick %(ways)s.", values);
}

/**
 * @param {Game} game
 * @param {string} square
 */
export function squareLabel(game, square) {
  const offers = optionsAt(game, square);
  const words = [describe(game, square), ...offers.map((option) => optionWords(game, option))];
  if (game.isPlacing && game.state.places[game.chosen]?.includes(square)) {
    words.push(gettext("Put %(name)s here", { name: game.chosen }));
  }
  return [...words, ...game.plans.flatMap((plan) => squareWords(plan, square))].join(". ");
}

/**
 * @param {Game} game
 * @param {string} square
 */
function describe(game, square) {
  if (TARGETS.includes(square)) {
    return game.teams.goalkeeper.covers?.includes(square)
      ? gettext("Target %(square)s, covered", { square })
      : gettext("Target %(square)s", { square });
  }
  const name = occupant(game, square);
  if (!name) return square;
  if (name === KEEPER) return gettext("%(square)s, goalkeeper", { square });
  if (game.scene.defenders[name]) return gettext("%(square)s, defender %(name)s", { square, name });
  if (name !== game.scene.holder) return `${square}, ${name}`;
  return game.scene.high
    ? gettext("%(square)s, %(name)s with a high ball", { square, name })
    : gettext("%(square)s, %(name)s with the ball", { square, name });
}

/**
 * An action, and for a ground pass what its ray shows: the opponent who cuts the lane.
 * @param {Game} game
 * @param {Option} option
 */
function optionWords(game, { kind, actor, square, text }) {
  const ray = game.scene.rays.find(({ name, from, to }) => {
    return kind === "pass" && name === actor && heading(from, to) === heading(from, square);
  });
  if (!ray?.cut || ray.cutBy !== "opponent") return text;
  return `${text}. ${gettext("In the lane: %(player)s", { player: describe(game, ray.cut) })}`;
}

/** @param {Scene} scene */
function spentWords({ used }) {
  return Object.entries(used).flatMap(([name, indexes]) =>
    indexes.map((at) =>
      gettext("%(name)s’s reaction %(number)s is Used", { name, number: at + 1 }),
    ),
  );
}

/** @param {Record<string, number[]>} armed */
function armedWords(armed) {
  return Object.entries(armed).flatMap(([name, indexes]) =>
    indexes.map((at) =>
      gettext("The next pass can set off %(name)s’s reaction %(number)s", { name, number: at + 1 }),
    ),
  );
}

/** @param {Scene} scene */
function lineWords({ offside }) {
  return offside
    ? gettext("The last defender is on row %(row)s", { row: offside })
    : gettext("Nobody can be offside");
}

/**
 * What an action changed on the defenders' cards, and the offside line if it moved.
 * @param {Scene} before
 * @param {Scene} after
 */
export function changeWords(before, after) {
  const [old, now] = [before, after].map((scene) => [...spentWords(scene), lineWords(scene)]);
  return now.filter((words) => !old.includes(words)).map((words) => `${words}.`);
}

/** @param {Game} game */
export function positionWords(game) {
  const { scene, teams } = game;
  const { goalkeeper } = teams;
  const squares = Object.values({ ...scene.attackers, ...scene.defenders });
  const benched = teams.attackers.filter(({ name }) => !scene.attackers[name]);
  const parts = [
    ...[...squares, goalkeeper.square].map((square) => describe(game, square)),
    coverWords(goalkeeper.covers),
    lineWords(scene),
    ...spentWords(scene),
    ...(game.replayed ? [] : armedWords(game.state.armed)),
    moveWords(game.replayed?.count ?? game.moves),
  ];
  const bench = benched.map(({ name }) => gettext("%(name)s is on the bench.", { name }));
  return [`${parts.join(". ")}.`, ...bench].join(" ");
}

/** @param {Game} game */
export function actionWords(game) {
  const { places, options } = game.state;
  const parts = game.isPlacing
    ? Object.entries(places).map(([name, squares]) =>
        gettext("%(name)s can start on %(squares)s", { name, squares: squares.join(", ") }),
      )
    : options.map((option) => optionWords(game, option));
  return parts.length ? `${parts.join(". ")}.` : gettext("No action is left.");
}

/**
 * A card as one sentence after another.
 * @param {HTMLElement} card
 */
export function cardWords(card) {
  const parts = card.querySelectorAll(
    ".pz-card__head > *, .pz-card__area, p > .pz-badge, li, title",
  );
  return [...parts].map((part) => part.textContent).join(". ");
}
