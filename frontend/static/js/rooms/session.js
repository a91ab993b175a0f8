/** This page's copy of a room, kept in step with the server. docs/developing/protocol.md has the messages. */

import { setupOf } from "../board/position.js";
import { gettext } from "../lib/i18n.js";
import { LiveSocket } from "../lib/socket.js";
import { readStored, writeStored } from "../lib/storage.js";

/** @import { Side } from "../board/geometry.js" */
/** @import { Start } from "../board/position.js" */
/**
 * @typedef {object} Seat
 * @property {string | null} username
 * @property {string | null} nickname
 * @property {boolean} deleted
 * @property {boolean} master
 * @property {string} portrait
 * @property {number | null} away_ms
 * @property {number} score
 * @property {{value: number, provisional: boolean, change: number | null} | null} rating
 *
 * @typedef {object} Game
 * @property {string} code
 * @property {number} number
 * @property {number} ply
 * @property {Side} turn
 * @property {number} turn_ms
 * @property {Record<Side, number>} seats
 * @property {string[]} moves
 * @property {string[]} pawn_moves
 * @property {Record<string, string> | null} illegal_walls
 * @property {Side | null} draw_offer
 * @property {{blue: number, orange: number, running: boolean} | null} clock
 * @property {"ready" | "warming_up" | "failed" | null} master_status
 * @property {boolean} begun
 * @property {number | null} abort_ms
 * @property {boolean} practice
 * @property {number} times_given
 * @property {Side | null} winner
 * @property {string | null} ending
 * @property {number | null} rematch_offer
 *
 * @typedef {object} Snapshot
 * @property {number} version
 * @property {{mode: string, time_control: string | null, days_a_move: number | null, rated: boolean, abandon_ms: number, start: Start | null, odds: {master_walls: number, head_start: number} | null, tournament: boolean}} room
 * @property {Seat[]} seats
 * @property {Game | null} game
 *
 * @typedef {{type: "move", id: number, game: number, ply: number, move: string}} PendingMove
 */

// A move that is confirmed sooner than this is never shown as unsent.
const UNSENT_AFTER_MS = 1200;

export class RoomSession {
  /** When the seats' and the game's durations were read, by `Date.now()`. */
  readAt = { seats: Date.now(), game: Date.now() };
  /** @type {number | null} since when the line has been down */
  downSince = null;
  /** @type {PendingMove | null} the player's move, from the click until the server shows it */
  pending;
  /** Whether the pending move would outlive this page. */
  isPendingKept = true;
  #pendingSince = Date.now();
  #pendingKey;
  #lastId = 0;
  /** @type {Set<number>} the commands that this session sent, and not a listener */
  #commandIds = new Set();
  /** @type {((message: any) => void)[]} */
  #listeners = [];
  #isNewLine = false;
  #socket;
  #onChange;
  #onRefusal;

  /**
   * @param {{code: string, seats: number[], snapshot: Snapshot}} start
   * @param {() => void} onChange
   * @param {(sentence: string) => void} onRefusal
   */
  constructor({ code, seats, snapshot }, onChange, onRefusal) {
    this.snapshot = snapshot;
    /** Every game in a room starts from the same position. */
    this.setup = setupOf(snapshot.room.start);
    this.mySeats = seats;
    this.#onChange = onChange;
    this.#onRefusal = onRefusal;
    this.#pendingKey = `wallpass:move:${code}`;
    this.pending = readStored("localStorage", this.#pendingKey);
    this.#lastId = this.pending?.id ?? 0;
    this.#settlePending();
    addEventListener("storage", ({ key }) => {
      if (key !== this.#pendingKey) return;
      this.#adoptStoredMove();
      onChange();
    });
    this.#socket = new LiveSocket(
      () => `/ws/room/${code}/${document.hidden ? "?hidden=1" : ""}`,
      (message) => {
        this.#receive(message);
        for (const listener of this.#listeners) listener(message);
      },
      (isUp) => {
        this.downSince = isUp ? null : (this.downSince ?? Date.now());
      },
    );
    document.addEventListener("visibilitychange", () => this.#tellVisibility());
  }

  /** @param {(message: any) => void} listener is given every message, once the session has had it */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * For a listener's own messages, whose answers are left to it.
   * @param {object} message
   * @returns {boolean} whether it went out
   */
  send(message) {
    return this.#socket.send(message);
  }

  nextId() {
    return ++this.#lastId;
  }

  /** @param {Side} side */
  plays(side) {
    const { game } = this.snapshot;
    return game !== null && this.mySeats.includes(game.seats[side]);
  }

  get canMove() {
    const { game } = this.snapshot;
    return game !== null && !game.ending && !this.pending && this.plays(game.turn);
  }

  get hasUnsentMove() {
    const isLate = this.downSince !== null || Date.now() - this.#pendingSince > UNSENT_AFTER_MS;
    return this.pending !== null && isLate;
  }

  get isMastersTurn() {
    const { game, seats } = this.snapshot;
    return game !== null && !game.ending && seats[game.seats[game.turn]].master;
  }

  /** Why Master cannot play yet; null if it can, or is not needed. */
  get masterDelay() {
    const { game } = this.snapshot;
    return !game || game.ending || game.master_status === "ready" ? null : game.master_status;
  }

  /** The stored moves, and the player's own if it is still on its way. */
  get moves() {
    const moves = this.snapshot.game?.moves ?? [];
    return this.pending ? [...moves, this.pending.move] : moves;
  }

  /** @param {string} move kept, and sent again, until the server stores or refuses it */
  play(move) {
    const { game } = this.snapshot;
    if (!game || !this.canMove) return;
    this.#keepPending({ type: "move", id: this.nextId(), game: game.number, ply: game.ply, move });
    this.#sendPending();
    this.#onChange();
  }

  /** @param {string} type a command other than a move */
  command(type) {
    const { game } = this.snapshot;
    const message = { type, id: this.nextId(), game: game?.number, times_given: game?.times_given };
    this.#commandIds.add(message.id);
    if (!this.#socket.send(message)) this.#onRefusal(gettext("You are offline. Try again soon."));
  }

  /** @param {any} message */
  #receive(message) {
    switch (message.type) {
      case "hello":
        this.mySeats = message.seats;
        this.#isNewLine = true;
        this.#tellVisibility(); // It may have changed while the socket was opening.
        return this.#sendPending();
      case "pong":
        this.#sendPending();
        // Master's status changes with no push and no new version.
        if (this.masterDelay || this.isMastersTurn) return this.#socket.send({ type: "sync" });
        return this.#expectVersion(message.version);
      case "ack":
        // The push is normally just behind its acknowledgement.
        return void setTimeout(() => this.#expectVersion(message.version), 300);
      case "snapshot":
        this.#takeSnapshot(message);
        break;
      case "move":
        this.#takeMove(message);
        break;
      case "error":
        this.#takeRefusal(message);
        break;
      default:
        return;
    }
    this.#settlePending();
    this.#adoptStoredMove();
    this.#onChange();
  }

  /** @param {Snapshot} snapshot */
  #takeSnapshot(snapshot) {
    // A new line is believed even if it is behind: the server may have been restored from a backup.
    if (snapshot.version < this.snapshot.version && !this.#isNewLine) return;
    this.#isNewLine = false;
    this.snapshot = snapshot;
    this.readAt = { seats: Date.now(), game: Date.now() };
  }

  /** @param {{version: number, move: string, game: Partial<Game>}} push */
  #takeMove({ version, move, game: turn }) {
    const { game } = this.snapshot;
    const isNext = game && turn.number === game.number && turn.ply === game.ply + 1;
    if (!isNext || version !== this.snapshot.version + 1) return this.#expectVersion(version);
    const moves = [...game.moves, move];
    this.snapshot = { ...this.snapshot, version, game: { ...game, ...turn, moves } };
    this.readAt.game = Date.now();
  }

  /** @param {{id: number | null, code: string, message: string}} error */
  #takeRefusal({ id, code, message }) {
    if (this.pending && id === this.pending.id) {
      if (code === "unavailable") return; // the next heartbeat sends it again
      this.#dropPending();
    }
    if (id === null || !this.#commandIds.has(id)) return;
    this.#onRefusal(message);
    this.#socket.send({ type: "sync" });
  }

  /** @param {number} version */
  #expectVersion(version) {
    if (version > this.snapshot.version) this.#socket.send({ type: "sync" });
  }

  #settlePending() {
    const { pending } = this;
    const { game } = this.snapshot;
    const isOpen =
      game && !game.ending && game.number === pending?.game && game.ply === pending.ply;
    if (!isOpen) this.#dropPending();
    // Somebody else is using this browser now. The move stays stored for its owner.
    else if (!this.plays(game.turn)) this.pending = null;
  }

  /** The tab that made the move may be closed before it can send it. A heartbeat sends it from here. */
  #adoptStoredMove() {
    const stored = readStored("localStorage", this.#pendingKey);
    const { game } = this.snapshot;
    if (!this.canMove || stored?.game !== game?.number || stored.ply !== game?.ply) return;
    this.pending = stored;
    this.#pendingSince = Date.now();
    this.#lastId = Math.max(this.#lastId, stored.id);
  }

  #sendPending() {
    if (!this.pending) return;
    this.#commandIds.add(this.pending.id);
    this.#socket.send(this.pending);
  }

  /** A player whose tab is hidden is sent notices, as one who is away. */
  #tellVisibility() {
    this.#socket.send({ type: "visibility", hidden: document.hidden });
  }

  /** @param {PendingMove} pending */
  #keepPending(pending) {
    this.pending = pending;
    this.#pendingSince = Date.now();
    this.isPendingKept = writeStored("localStorage", this.#pendingKey, pending);
  }

  #dropPending() {
    if (!this.pending) return;
    // Another tab may have stored a later move since.
    const stored = readStored("localStorage", this.#pendingKey);
    if (JSON.stringify(stored) === JSON.stringify(this.pending)) {
      writeStored("localStorage", this.#pendingKey, null);
    }
    this.pending = null;
  }
}
