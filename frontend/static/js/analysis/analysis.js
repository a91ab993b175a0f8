/** What is being analysed: a record's tree, the place in it, and the changes that can be undone. */

import { setupOf } from "../board/position.js";
import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/notices.js";
import { withLine, writeRecord } from "./record.js";
import { sizeOf, Tree } from "./tree.js";

/** @import { GameRecord } from "./record.js" */
/** @typedef {{moves: number, depth: number, size: number}} Limits the most that can be read back */

const UNDO_STEPS = 100;

export class Analysis {
  /** @type {string[]} the moves on the board */
  line = [];
  /** @type {{record: GameRecord, line: string[]}[]} */
  #earlier = [];
  #opened;
  #limits;

  /**
   * @param {GameRecord} record
   * @param {Limits} limits
   */
  constructor(record, limits) {
    this.#opened = record;
    this.#limits = limits;
    this.setup = setupOf(record.start);
    this.tree = new Tree(record);
    /** It is replaced by every change, and never altered. */
    this.record = withLine(record, this.tree.asLine);
  }

  get node() {
    return this.tree.path(this.line)[this.line.length];
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** The moves on the board, and the main line from there to its end. */
  get lineToEnd() {
    const line = [...this.line];
    for (let [node] = this.node.children; node; [node] = node.children) line.push(node.move);
    return line;
  }

  /** @param {readonly string[]} line it is followed for as far as the tree has it */
  goTo(line) {
    this.line = line.slice(0, this.tree.path(line).length - 1);
  }

  /** @param {number} step to the next or the previous of the moves that could stand here */
  switchVariation(step) {
    if (!this.line.length) return;
    const [{ children }, node] = this.tree.path(this.line).slice(-2);
    const next = children.at((children.indexOf(node) + step) % children.length);
    this.goTo([...this.line.slice(0, -1), next?.move ?? node.move]);
  }

  /** @param {string[]} line legal moves from the start */
  play(line) {
    if (this.tree.path(line).length <= line.length) this.#change(() => this.tree.add(line));
    this.goTo(line);
  }

  /** @param {string[]} line legal moves from the start */
  makeMainLine(line) {
    this.#change(() => {
      this.tree.add(line);
      while (this.tree.promote(line));
    });
    this.#earlier = [];
  }

  promote() {
    if (this.tree.branchOf(this.line)) this.#change(() => this.tree.promote(this.line));
  }

  remove() {
    if (this.line.length) this.#change(() => this.tree.remove(this.line));
  }

  /**
   * @param {string} text
   * @param {boolean} isGoingOn it is undone together with the typing before it
   */
  comment(text, isGoingOn) {
    const isKept = this.#change(() => {
      this.node.comment = text.trim().replace(/\s+/g, " ");
    });
    if (isKept && isGoingOn) this.#earlier.pop();
  }

  undo() {
    const earlier = this.#earlier.pop();
    if (!earlier) return;
    this.record = earlier.record;
    this.tree = new Tree(earlier.record);
    this.line = earlier.line;
  }

  /** @param {() => void} alter */
  #change(alter) {
    this.#earlier = [...this.#earlier.slice(-UNDO_STEPS), { record: this.record, line: this.line }];
    alter();
    this.record = withLine(this.#opened, this.tree.asLine);
    this.goTo(this.line);
    const { moves, depth } = sizeOf(this.record);
    const limits = this.#limits;
    const fits = moves <= limits.moves && depth <= limits.depth;
    if (fits && writeRecord(this.record).length <= limits.size) return true;
    this.undo();
    toast(gettext("This analysis is full. Delete a variation or a comment first."));
    return false;
  }
}
