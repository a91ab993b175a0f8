/** Keeps the keyboard's focus from falling off the page when its button is hidden or disabled. */

/**
 * @param {HTMLElement} root
 * @param {HTMLElement | SVGElement} fallback
 */
export function keepFocus(root, fallback) {
  /** @type {Element | null} */
  let held = null;
  root.addEventListener("focusin", () => {
    held = document.activeElement;
  });

  function rescue() {
    if (!held || isUsable(held)) return;
    const isAdrift = document.activeElement === held || document.activeElement === document.body;
    // A card that is still there is nearer than the fallback.
    const group = held.closest("[data-keeps-focus]");
    const refuge = group instanceof HTMLElement && isUsable(group) ? group : fallback;
    held = null;
    if (isAdrift) refuge.focus({ preventScroll: true });
  }

  const changes = { subtree: true, childList: true, attributeFilter: ["hidden", "disabled"] };
  new MutationObserver(rescue).observe(root, changes);
}

/** @param {Element} element */
const isUsable = (element) =>
  element.isConnected && !element.closest("[hidden]") && !element.matches(":disabled");
