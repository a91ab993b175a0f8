/** Runs what the player asks for in order, so that a quick player loses no press. */

export class PressQueue {
  /** @type {Promise<unknown>} settles when all that is in the queue now has ended */
  finished = Promise.resolve();
  /** The first is running. @type {{key: string}[]} */
  #presses = [];

  /** @param {(error: unknown) => void} onFailure */
  constructor(onFailure) {
    this.onFailure = onFailure;
  }

  get isBusy() {
    return this.#presses.length > 0;
  }

  get firstKey() {
    return this.#presses.at(0)?.key;
  }

  get lastKey() {
    return this.#presses.at(-1)?.key;
  }

  /**
   * @param {string} key
   * @param {() => unknown} work
   */
  add(key, work) {
    const press = { key };
    this.#presses.push(press);
    this.finished = this.finished.then(async () => {
      if (this.#presses[0] !== press) return;
      try {
        await work();
      } catch (error) {
        this.dropWaiting();
        this.onFailure(error);
      }
      this.#presses.shift();
    });
    return this.finished;
  }

  /** For when the position that they were meant for has not come about. */
  dropWaiting() {
    this.#presses.splice(1);
  }
}
