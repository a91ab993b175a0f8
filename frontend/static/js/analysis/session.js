/** Opens an analysis, and sees that every change to it outlasts the page. */

import { gettext } from "../lib/i18n.js";
import { toast } from "../lib/notices.js";
import { errorMessage } from "../review/api.js";
import { Analysis } from "./analysis.js";
import { hashOf, keepAsRecent, keepInHistory, readAddress, recentAnalyses } from "./keeping.js";
import { readRecord, writeRecord } from "./record.js";

/** @import { Kept, Recent } from "./keeping.js" */
/** @import { GameRecord } from "./record.js" */
/**
 * @typedef {object} PageData
 * @property {GameRecord} record
 * @property {string[]} line
 * @property {string} problem
 * @property {boolean} is_named the address names a game or a position
 * @property {{code: string} | null} own_game a game over days that is going on
 * @property {string} link
 * @property {import("./analysis.js").Limits} limits
 * @property {import("../review/api.js").Urls} urls
 */

// Browsers refuse to change the address as often as a held key repeats.
const ADDRESS_MS = 350;
const LABEL_MOVES = 6;

export class Session {
  isLoading = false;
  problem = "";
  #id = "";
  /** @type {GameRecord | null} the one that the address names by its query */
  #named = null;
  /** @type {GameRecord | null} the one that was opened or last stored */
  #stored = null;
  /** @type {string | null} */
  #storedText = null;
  #savedAt = 0;
  #timer = 0;
  #loads = 0;
  #onChange;

  /**
   * @param {PageData} page
   * @param {boolean} flipped
   * @param {() => void} onChange
   */
  constructor(page, flipped, onChange) {
    this.page = page;
    this.flipped = flipped;
    this.#onChange = onChange;
    this.problem = page.problem;
    this.analysis = new Analysis(page.record, page.limits);
    this.analysis.play(page.line);
    this.#named = this.#stored = this.analysis.record;
    addEventListener("pagehide", () => this.#timer && this.save());
  }

  /** The address comes first. If it names nothing, the latest analysis goes on. */
  async start() {
    const { is_named: isNamed, own_game: own, line } = this.page;
    const addressed = readAddress();
    const latest = recentAnalyses().find(({ game }) => game === (own?.code ?? ""));
    if (addressed?.record) return this.reopen({ ...addressed, id: history.state?.id });
    if (latest && own) return this.reopen({ ...latest, line });
    if (latest && !isNamed && !addressed) return this.reopen(latest);
    this.flipped = addressed?.flipped ?? this.flipped;
    this.analysis.goTo(addressed?.line ?? line);
    this.#onChange();
  }

  /** @param {Kept & Partial<Recent>} kept */
  async reopen({ record, line, flipped, id }) {
    const load = ++this.#loads;
    clearTimeout(this.#timer);
    this.#timer = 0;
    /** @param {string} problem */
    const say = (problem) => {
      this.problem = problem;
      this.#onChange();
      return load === this.#loads;
    };
    this.isLoading = true;
    say("");
    try {
      const read = await readRecord(this.page.urls.read, record ?? "", say);
      if (!read || load !== this.#loads) return;
      this.#show(read.record, id);
      if (this.page.own_game) this.analysis.makeMainLine(this.page.record.moves);
      [this.#stored, this.#storedText] = [this.analysis.record, record];
      this.flipped = flipped;
      this.analysis.goTo(line);
      this.save();
      say("");
    } catch (error) {
      this.isLoading = false;
      say(`${gettext("That analysis could not be opened.")} ${errorMessage(error)}`);
    }
  }

  /**
   * Another analysis. The one before it stays among the recent ones.
   * @param {GameRecord} record
   * @param {string} [notice]
   */
  open(record, notice) {
    this.#loads += 1;
    this.#show(record);
    this.save();
    this.#onChange();
    if (notice) toast(notice);
  }

  get link() {
    const isNamed = this.analysis.record === this.#named && !this.page.own_game;
    return this.page.link + (isNamed ? location.search : "") + hashOf(this.#kept(isNamed));
  }

  /** After a step or a key stroke: at once, or as soon as the address may change again. */
  saveSoon() {
    // A link that could not be opened stays in the address until something is changed.
    if (this.#timer || (this.problem && this.analysis.record === this.#stored)) return;
    const wait = this.#savedAt + ADDRESS_MS - Date.now();
    if (wait > 0) this.#timer = setTimeout(() => this.save(), Math.min(wait, ADDRESS_MS));
    else this.save();
  }

  save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.isLoading) return;
    const [isNamed, own] = [this.analysis.record === this.#named, this.page.own_game];
    this.problem = "";
    this.#savedAt = Date.now();
    this.#keepAsRecent();
    const query = isNamed || own ? location.search : "";
    if (!query) this.#named = null;
    keepInHistory(
      { id: this.#id },
      location.pathname + query + hashOf(this.#kept(Boolean(query) && isNamed)),
    );
  }

  /** Another page may have gone on with the same analysis. Its work is never written over. */
  #keepAsRecent() {
    const { record } = this.analysis;
    const entry = recentAnalyses().find(({ id }) => id === this.#id);
    const isOurs = entry?.record === this.#storedText;
    if (record === this.#stored && !isOurs) return;
    if (!isOurs) this.#id = `${Date.now()}${Math.random()}`;
    const about = {
      label: labelOf(record),
      time: Date.now(),
      game: this.page.own_game?.code ?? "",
    };
    const kept = this.#kept(false);
    if (isOurs || kept.record !== "*") keepAsRecent({ ...kept, ...about, id: this.#id });
    [this.#stored, this.#storedText] = [record, kept.record];
  }

  /** @param {boolean} isNamed */
  #kept(isNamed) {
    const { record, line } = this.analysis;
    return { record: isNamed ? null : writeRecord(record), line, flipped: this.flipped };
  }

  /**
   * @param {GameRecord} record
   * @param {string} [id] its place among the recent ones
   */
  #show(record, id = "") {
    this.analysis = new Analysis(record, this.page.limits);
    this.#id = id;
    this.isLoading = false;
  }
}

/** @param {GameRecord} record */
function labelOf({ title, players: [blue, orange], start, moves }) {
  const names = blue && orange && gettext("%(blue)s v %(orange)s", { blue, orange });
  return title || names || start?.fen || moves.slice(0, LABEL_MOVES).join(" ");
}
