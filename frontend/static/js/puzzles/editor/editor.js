/** The visual editor. The controls hold the puzzle; every change is read back and drawn. */

import { find, findAll, pageData } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { drawCards, KEEPER, updateCard } from "../cards.js";
import { locate, SQUARES, squaresOf } from "../geometry.js";
import { Grid } from "../grid.js";
import { Pitch } from "../pitch.js";
import { plansOf } from "../reaction-plans.js";
import { changed } from "./inputs.js";
import { PartList } from "./lists.js";
import { attackerPart, defenderPart, keeperPart } from "./players.js";
import { showProblems } from "./problems.js";

/** @import { Teams } from "../types.js" */
/** @typedef {import("./players.js").Player<any>} Player */

const MAX_PLAYERS = 6;
const ATTACKER_NAMES = ["Bo", "Cam", "Dani", "Eli", "Finn", "Gio"];
const DEFENDER_NAMES = ["Rex", "Sol", "Tor", "Uli", "Vic", "Wes"];

const editor = find("#editor");
/** @type {{teams: Teams, problems: any[]}} */
const data = pageData("editor-data");
const isReadOnly = "readonly" in editor.dataset;
const field = /** @type {HTMLInputElement} */ (find('[name="teams"]'));
const form = /** @type {HTMLFormElement} */ (field.form);

/** @type {PartList<Player>} */
const attackers = new PartList(find("[data-attack]"), find('[data-add="attacker"]'), MAX_PLAYERS);
/** @type {PartList<Player>} */
const defenders = new PartList(find("[data-defence]"), find('[data-add="defender"]'), MAX_PLAYERS);
const keeper = keeperPart(data.teams.goalkeeper);
/** @returns {Player[]} in the order of `drawCards` */
const everyone = () => [...attackers.parts, ...defenders.parts, keeper];
/** @type {Player | undefined} */
let chosen;

/** @param {Player} player */
const nameOf = (player) => (player === keeper ? KEEPER : player.read().name);
/** @param {string} square */
const standingOn = (square) => everyone().find((player) => player.square?.value === square);

/** @param {import("../types.js").Defender} defender */
function addDefender(defender) {
  return defenders.add(
    defenderPart(defender, () => attackers.parts),
    { ordered: true },
  );
}

/** @param {string[]} names */
const freeName = (names) => names.find((name) => !everyone().map(nameOf).includes(name)) ?? "";

/** @param {Player} player */
function choose(player) {
  chosen = player;
  for (const other of everyone()) {
    // A card with a message in it stays open, to be seen.
    other.element.open = other === player || !!other.element.querySelector(".pz-problem");
  }
  draw();
}

/**
 * @param {Player | undefined} player
 * @param {string} square
 */
function move(player, square) {
  if (isReadOnly || !player?.square || !SQUARES.includes(square) || standingOn(square))
    return draw();
  player.square.value = square;
  changed(player.square);
}

function draw() {
  const teams = {
    attackers: attackers.parts.map((part) => part.read()),
    goalkeeper: keeper.read(),
    defenders: defenders.parts.map((part) => part.read()),
  };
  field.value = JSON.stringify(teams);
  const cards = Object.values(drawCards(teams)).flat();
  for (const [index, player] of everyone().entries()) {
    updateCard(cards[index], player.square?.value ?? "", []);
    cards[index].ariaCurrent = player === chosen ? "true" : null;
    find("summary", player.element).replaceChildren(cards[index]);
  }
  drawPitch(teams);
}

/** @param {Required<Teams>} teams */
function drawPitch(teams) {
  const alex = teams.attackers[0];
  const rows = teams.defenders.map(({ square }) => locate(square)[1]);
  const area = chosen && !chosen.square ? squaresOf(chosen.read().start) : [];
  const scene = {
    attackers: { [alex.name]: String(alex.start) },
    defenders: Object.fromEntries(teams.defenders.map(({ name, square }) => [name, square])),
    ...{ used: {}, holder: alex.name, ball: String(alex.start), high: false, rays: [] },
    offside: rows.length ? Math.min(...rows) : null,
  };
  pitch.setTeams(teams);
  const lit = Object.fromEntries(area.map((square) => [square, "place"]));
  const name = chosen ? nameOf(chosen) : "";
  pitch.draw(scene, { chosen: name, lit, plans: plansOf(teams, scene, name) });
  for (const [square, button] of grid.buttons) {
    const player = standingOn(square);
    button.classList.toggle("is-draggable", !!player);
    const name = player === keeper ? gettext("Goalkeeper") : player && nameOf(player);
    button.ariaLabel = name ? `${square}, ${name}` : square;
  }
}

const pitch = new Pitch(data.teams);
const grid = new Grid(
  pitch,
  {
    choose(square) {
      const player = standingOn(square);
      if (player) choose(player);
      else move(chosen, square);
    },
    lift(square) {
      const player = standingOn(square);
      if (player) choose(player);
      return player && nameOf(player);
    },
    drop: (_name, square) => move(chosen, square),
  },
  "D4",
);
find(".pz-board", editor).append(pitch.element, grid.element);
find("[data-keeper]").append(keeper.element);
for (const [index, attacker] of data.teams.attackers.entries()) {
  attackers.add(attackerPart(attacker), { removable: index > 0 });
}
data.teams.defenders?.forEach(addDefender);
draw();
showProblems(editor, data.problems);

attackers.adder.addEventListener("click", () => {
  const start = { thirds: ["midfield"] };
  choose(attackers.add(attackerPart({ name: freeName(ATTACKER_NAMES), start })));
});
defenders.adder.addEventListener("click", () => {
  const square = SQUARES.slice(SQUARES.indexOf("B2")).find((it) => !standingOn(it)) ?? "";
  choose(addDefender({ name: freeName(DEFENDER_NAMES), square }));
});
editor.addEventListener("click", (event) => {
  const summary = event.composedPath().find((it) => it instanceof Element && it.matches("summary"));
  const player = everyone().find(({ element }) => element.firstElementChild === summary);
  if (!player || (player === chosen && player.element.open)) return;
  event.preventDefault();
  choose(player);
});
editor.addEventListener("input", draw);

let isUnsaved = "unsaved" in editor.dataset;
document.body.classList.toggle("is-unsaved", isUnsaved);
form.addEventListener("input", () => {
  isUnsaved = true;
  document.body.classList.add("is-unsaved");
});
form.addEventListener("submit", () => {
  isUnsaved = false;
});
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
if (isReadOnly) {
  for (const control of findAll(":is(input, select, .button)", editor)) {
    control.setAttribute("disabled", "");
  }
}
