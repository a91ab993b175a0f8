/** Brings an element up to date in place, so that focus, scrolling and transitions survive. */

/**
 * @param {Element} target
 * @param {string} markup for its inside, from the server's own template
 */
export function morph(target, markup) {
  morphChildren(target, new DOMParser().parseFromString(markup, "text/html").body);
}

/**
 * Nodes with the same key are the same thing at two moments. A control keeps its key only while it
 * does the same, so that the keyboard's focus is never left on another action.
 * @param {Node} node
 */
const keyOf = (node) =>
  node instanceof Element
    ? [
        node.nodeName,
        ...["id", "class", "href", "formaction"].map((it) => node.getAttribute(it)),
      ].join()
    : node.nodeName;

/**
 * @param {Node} target
 * @param {Node} fresh
 */
function morphChildren(target, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const unused = new Map();
  for (const node of target.childNodes) {
    const alike = unused.get(keyOf(node)) ?? [];
    unused.set(keyOf(node), alike);
    alike.push(node);
  }
  const wanted = [...fresh.childNodes].map((node) => {
    const old = unused.get(keyOf(node))?.shift();
    if (old && !old.isEqualNode(node)) morphNode(old, node);
    return old ?? node;
  });
  for (const node of [...unused.values()].flat()) node.remove();
  wanted.forEach((node, index) => {
    const there = target.childNodes[index] ?? null;
    // Moving the element that has the focus would lose it, so the others move around it.
    if (node.contains(document.activeElement)) {
      while (target.childNodes[index] !== node) target.appendChild(target.childNodes[index]);
    } else if (there !== node) target.insertBefore(node, there);
  });
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function morphNode(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}
