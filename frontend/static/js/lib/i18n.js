/** Translation, from the catalogue that Django serves. */

/**
 * @typedef {object} Catalogue
 * @property {(message: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 */

/** @returns {Catalogue | undefined} */
const catalogue = () => /** @type {{django?: Catalogue}} */ (globalThis).django;

/**
 * @param {string} text with `%(name)s` gaps
 * @param {Record<string, string | number>} values
 */
const fill = (text, values) => text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));

/**
 * @param {string} message
 * @param {Record<string, string | number>} [values]
 */
export function gettext(message, values = {}) {
  return fill(catalogue()?.gettext?.(message) ?? message, values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count also fills `%(count)s`
 * @param {Record<string, string | number>} [values]
 */
export function ngettext(one, many, count, values = {}) {
  const text = catalogue()?.ngettext?.(one, many, count) ?? (count === 1 ? one : many);
  return fill(text, { count, ...values });
}
