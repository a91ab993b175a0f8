/** The field in which a message is typed. What it holds outlives the page. */

import { find } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";
import { readStored, writeStored } from "../lib/storage.js";

export class Composer {
  /** @type {HTMLInputElement} */
  field;
  #storageKey;
  #longest;
  #explain;

  /**
   * @param {HTMLElement} form
   * @param {{storage_key: string, longest: number}} start
   * @param {(text: string) => void} send
   * @param {(sentence: string, isSpoken?: boolean) => void} explain
   */
  constructor(form, start, send, explain) {
    this.field = find("input", form);
    this.#storageKey = `${start.storage_key}:draft`;
    this.#longest = start.longest;
    this.#explain = explain;
    this.field.value ||= readStored("localStorage", this.#storageKey) ?? "";
    this.field.addEventListener("input", () => this.#changed());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const text = this.field.value.trim();
      this.field.focus();
      if (this.#excess > 0) return this.#changed(true);
      this.field.value = "";
      this.#changed();
      if (text) send(text);
    });
  }

  /** @param {string} text of a refused message */
  putBack(text) {
    this.field.value = `${this.field.value} ${text}`.trim();
    this.#changed();
  }

  /** Not `maxlength`, which counts an emoji twice and cuts a pasted text without a word. */
  get #excess() {
    return [...this.field.value.trim()].length - this.#longest;
  }

  #changed(isSpoken = false) {
    const excess = this.#excess;
    writeStored("localStorage", this.#storageKey, this.field.value || null);
    this.field.ariaInvalid = String(excess > 0);
    const sentence = ngettext(
      "%(count)s character too many.",
      "%(count)s characters too many.",
      excess,
    );
    this.#explain(excess > 0 ? sentence : "", isSpoken);
  }
}
