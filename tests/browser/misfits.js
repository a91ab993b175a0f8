/**
 * The text that does not fit: cut off, outside its button or the screen, or broken inside a word.
 * An ellipsis is a choice, and so is a box that scrolls.
 */
// biome-ignore lint/correctness/noUnusedVariables: test_accessibility.py calls it in the page
function misfits(width) {
  const found = new Set();
  if (document.documentElement.scrollWidth > width) found.add("the page scrolls sideways");
  const root = document.querySelector("dialog[open]") ?? document.body;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const room = node.data.trim() && roomFor(node.parentElement);
    if (!room) continue;
    for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const boxes = [...range.getClientRects()];
      if (boxes.some(({ left, right }) => left < room.left - 1 || right > room.right + 1)) {
        found.add(`sticks out: ${node.data.trim()}`);
      }
      if (boxes.length > 1 && /^\p{L}+$/u.test(word)) found.add(`broken: ${word}`);
    }
  }
  return [...found];

  function roomFor(element) {
    if (!element.checkVisibility({ visibilityProperty: true }) || element.closest("svg, textarea"))
      return;
    const room = { left: 0, right: width };
    for (let box = element; box !== document.body; box = box.parentElement) {
      const { clip, clipPath, overflowX, textOverflow } = getComputedStyle(box);
      const scrolls =
        box !== root && /auto|scroll/.test(overflowX) && box.scrollWidth > box.clientWidth;
      const isForEarsOnly = clip !== "auto" || clipPath !== "none";
      if (isForEarsOnly || textOverflow === "ellipsis" || scrolls) return;
      if (overflowX !== "visible" || box.matches("button, label, .button, .card")) {
        const { left, right } = box.getBoundingClientRect();
        room.left = Math.max(room.left, left);
        room.right = Math.min(room.right, right);
      }
    }
    return room;
  }
}
