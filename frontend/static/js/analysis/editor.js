/** Setting up a position. Anything may be put anywhere, and the server says what is impossible. */

import { isWall, SIDES } from "../board/geometry.js";
import { squareShape } from "../board/pitch.js";
import { KICK_OFF, neutral, setupOf } from "../board/position.js";
import { sideName, wallName } from "../board/text.js";
import { button, find } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { announce } from "../lib/notices.js";
import { errorMessage } from "../review/api.js";
import { keepInHistory } from "./keeping.js";
import { readRecord } from "./record.js";

/** @import { Side } from "../board/geometry.js" */
/** @import { Position, Setup } from "../board/position.js" */
/** @import { GameRecord } from "./record.js" */

const ALL_WALLS = 20;
// Only the last of some quick changes is checked.
const CHECK_MS = 300;

export class Editor {
  /** @type {Setup | null} null while it is closed */
  setup = null;
  /** @type {Side} the pawn that the next square is for */
  #pawn = "blue";
  #timer = 0;
  /** @type {HTMLFormElement} */
  #form = find("#editor");
  /** @type {HTMLInputElement} */
  #fen = find("#editor-fen");
  #session;
  #onChange;

  /**
   * @param {import("./session.js").Session} session
   * @param {() => void} onChange
   */
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
    this.#form.addEventListener("input", ({ target }) => {
      if (target === this.#fen) this.#checkSoon();
      else this.#readFields();
    });
    this.#form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const record = await this.#check();
      if (!record || !this.setup) return;
      this.#close();
      session.open(record);
    });
    find("[data-edit=clear]").addEventListener("click", () => this.set(KICK_OFF));
    find("[data-edit=cancel]").addEventListener("click", () => this.#close());
  }

  /** @param {Position} position */
  open({ pawns, walls, wallsLeft, turn }) {
    this.set({ pawns, wallsLeft, first: turn, walls: neutral([...walls.keys()]) });
    announce(gettext("Set up a position."));
    // The menu is still open, and gives the focus back to its own button as it closes.
    setTimeout(() => find(".board__canvas").focus({ preventScroll: true }));
  }

  /** @param {Setup} setup */
  set(setup) {
    this.#fen.value = fenOf(setup);
    this.#show(setup);
    this.#checkSoon();
  }

  /** @returns {Partial<import("../board/board.js").Shown>} */
  get shown() {
    const square = this.setup?.pawns[this.#pawn] ?? "";
    return {
      moves: [],
      legal: { pawnMoves: [], illegalWalls: {}, isFree: true },
      sharesArrows: false,
      overlay: (flipped) => [squareShape(square, flipped, "editor__chosen")],
    };
  }

  /** @param {string} move a pawn's own square takes it up, and a standing wall is taken away */
  place(move) {
    const { setup } = this;
    if (!setup) return;
    if (isWall(move)) return this.#toggleWall(setup, move);
    const standing = SIDES.find((side) => setup.pawns[side] === move);
    this.#pawn = standing ?? this.#pawn;
    this.set({ ...setup, pawns: { ...setup.pawns, [this.#pawn]: move } });
    announce(gettext("%(square)s, %(side)s's pawn.", { square: move, side: sideName(this.#pawn) }));
  }

  /**
   * While all twenty are in use, a wall comes from the fuller hand and goes back to the emptier.
   * @param {Setup} setup
   * @param {string} wall
   */
  #toggleWall(setup, wall) {
    const [standing, wallsLeft] = [Object.keys(setup.walls), { ...setup.wallsLeft }];
    const isThere = standing.includes(wall);
    const [emptier, fuller] = wallsLeft.blue < wallsLeft.orange ? SIDES : [...SIDES].reverse();
    if (standing.length + wallsLeft.blue + wallsLeft.orange === ALL_WALLS) {
      if (isThere) wallsLeft[emptier] += 1;
      else if (wallsLeft[fuller]) wallsLeft[fuller] -= 1;
    }
    const walls = neutral(isThere ? standing.filter((each) => each !== wall) : [...standing, wall]);
    this.set({ ...setup, walls, wallsLeft });
    const gaps = { wall: wallName(wall) };
    announce(isThere ? gettext("Removed: %(wall)s.", gaps) : gettext("Placed: %(wall)s.", gaps));
  }

  #readFields() {
    const fields = new FormData(this.#form);
    const [blue, orange] = SIDES.map((side) => Number(fields.get(side)));
    const first = fields.get("turn") === "orange" ? "orange" : "blue";
    this.#pawn = fields.get("pawn") === "orange" ? "orange" : "blue";
    if (this.setup) this.set({ ...this.setup, wallsLeft: { blue, orange }, first });
  }

  /** @param {Setup} setup */
  #show(setup) {
    this.setup = setup;
    keepInHistory({ setup });
    const values = { pawn: this.#pawn, turn: setup.first, ...setup.wallsLeft };
    for (const [name, value] of Object.entries(values)) {
      Object.assign(this.#form.elements.namedItem(name) ?? {}, { value });
    }
    const chips = Object.keys(setup.walls).map((wall) => {
      const chip = button(`${wall} ×`, () => this.place(wall));
      chip.ariaLabel = gettext("Remove %(wall)s", { wall });
      return chip;
    });
    find(".editor__walls").replaceChildren(...chips);
    this.#onChange();
  }

  #checkSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), CHECK_MS);
  }

  /** @returns {Promise<GameRecord | null>} the position, if it is possible */
  async #check() {
    clearTimeout(this.#timer);
    const fen = this.#fen.value;
    /** @param {string} sentence */
    const say = (sentence) => {
      const isCurrent = fen === this.#fen.value && this.setup !== null;
      const problem = find(".editor__problem");
      if (isCurrent && problem.textContent !== sentence) problem.textContent = sentence;
      return isCurrent;
    };
    try {
      const tag = `[FEN "${fen.replace(/["\\]/g, "") || "?"}"]`;
      const read = await readRecord(this.#session.page.urls.read, tag, say);
      if (!read || !say("")) return null;
      if (this.setup && fen !== fenOf(this.setup)) this.#show(setupOf(read.record.start));
      return read.record;
    } catch (error) {
      say(errorMessage(error));
      return null;
    }
  }

  #close() {
    clearTimeout(this.#timer);
    this.setup = null;
    keepInHistory({ setup: null });
    this.#onChange();
  }
}

/** @param {Setup} setup */
export function fenOf({ pawns, walls, wallsLeft, first }) {
  const names = Object.keys(walls).sort((a, b) => (a[1] + a[0]).localeCompare(b[1] + b[0]));
  const lists = ["h", "v"].map((way) =>
    names.flatMap((wall) => (wall[2] === way ? wall.slice(0, 2) : [])).join(""),
  );
  const pairs = [pawns, wallsLeft].map(({ blue, orange }) => `${blue} ${orange}`);
  return [...lists, ...pairs, SIDES.indexOf(first) + 1].join(" / ").replace(/ +/g, " ").trim();
}
