/** Finding and making elements. Strings only ever become text nodes, never markup. */

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [root]
 * @returns {T[]}
 */
export function findAll(selector, root = document) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(label, onClick) {
  const element = html("button", { type: "button", class: "button" }, label);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Set only those properties that differ. Writing the same value again would still make the browser
 * lay the page out, which adds up in whatever is drawn at every tick of a clock.
 * @template {HTMLElement | DOMStringMap} T
 * @param {T} target
 * @param {Partial<T>} values
 */
export function update(target, values) {
  for (const [name, value] of Object.entries(values)) {
    if (Reflect.get(target, name) !== value) Reflect.set(target, name, value);
  }
}

/** @param {Record<string, boolean>} cases each element with a `data-when` shows if its case holds */
export function showCases(cases) {
  for (const part of findAll("[data-when]")) {
    update(part, { hidden: !cases[part.dataset.when ?? ""] });
  }
}

/**
 * What a template's `json_script` holds.
 * @param {string} id
 * @returns {any}
 */
export function pageData(id) {
  return JSON.parse(find(`#${id}`).textContent ?? "");
}

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
