/**
 * What does not fit. Text or a control may stick out of the screen, or out of a box that has its
 * own colour, a border or clipping. A word may be broken, and text may be covered by a card.
 * An ellipsis is a choice, and so are a box that scrolls and a menu that has been opened.
 * What an ellipsis has cut off still has a place on the page, but is not drawn there.
 */
// biome-ignore lint/correctness/noUnusedVariables: test_accessibility.py calls it in the page
function misfits(width) {
  const HOLDERS = "button, label, .button, .card";
  const UNBOUNDED = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };
  const found = new Set();
  const rooms = new Map([[document.body, { ...UNBOUNDED, left: 0, right: width }]]);
  const root = document.querySelector("dialog[open]") ?? document.body;
  const cards = [...root.querySelectorAll(".card:not(details *)")]
    .filter(isShown)
    .map((card) => [card, card.getBoundingClientRect()]);

  if (document.documentElement.scrollWidth > width) found.add("the page scrolls sideways");
  for (const control of root.querySelectorAll(`${HOLDERS}, input, select, textarea`)) {
    const room = isShown(control) && roomIn(control) && roomAround(control);
    if (room && sticksOut(control.getBoundingClientRect(), room)) {
      const [name] = (control.textContent.trim() || control.name || control.className).split("\n");
      found.add(`sticks out: ${name}`);
    }
  }
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) checkText(walker.currentNode);
  return [...found];

  function checkText(node) {
    const [text, parent] = [node.data.trim(), node.parentElement];
    const room = text && isShown(parent) && !parent.closest("svg, textarea") && roomIn(parent);
    if (!room) return;
    const range = document.createRange();
    for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const boxes = [...range.getClientRects()].map(letters);
      const drawn = room.hasEllipsis ? boxes.map((box) => overlap(box, room)) : boxes;
      if (drawn.some((box) => isCovered(box, parent))) found.add(`covered: ${text}`);
      if (room.hasEllipsis) continue;
      if (boxes.some((box) => sticksOut(box, room))) found.add(`sticks out: ${text}`);
      if (boxes.length > 1 && /^\p{L}+$/u.test(word)) found.add(`broken: ${word}`);
    }
  }

  function isShown(element) {
    return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  }

  /** A word's box has the font's empty space above and below it. */
  function letters({ left, right, top, bottom, height }) {
    return { left, right, top: top + height / 4, bottom: bottom - height / 4 };
  }

  function sticksOut({ left, right, top, bottom }, room) {
    return Math.max(room.left - left, right - room.right, room.top - top, bottom - room.bottom) > 1;
  }

  function isCovered(word, element) {
    const header = element.closest(".site-header");
    if (header && getComputedStyle(header).position === "sticky") return false; // Cards go under it.
    return cards.some(([card, box]) => {
      const { left, right, top, bottom } = overlap(word, box);
      const isApart = !card.contains(element) && !element.contains(card);
      return isApart && right - left > 1 && bottom - top > 1;
    });
  }

  /** Inside out if there is none. */
  function overlap(a, b) {
    return {
      left: Math.max(a.left, b.left),
      right: Math.min(a.right, b.right),
      top: Math.max(a.top, b.top),
      bottom: Math.min(a.bottom, b.bottom),
    };
  }

  /** A box that is positioned by hand, such as a badge or a menu, may leave its parent. */
  function roomAround(element) {
    const room = roomIn(element.parentElement);
    const isLoose = /absolute|fixed/.test(getComputedStyle(element).position);
    return room && isLoose ? { ...room, top: -Infinity, bottom: Infinity } : room;
  }

  /** Where the element's contents must stay, or null if they are only for screen readers. */
  function roomIn(element) {
    if (!rooms.has(element)) rooms.set(element, measure(element));
    return rooms.get(element);
  }

  function measure(element) {
    const style = getComputedStyle(element);
    const around = roomAround(element);
    if (!around || style.clip !== "auto" || style.clipPath !== "none") return null;
    const room = { ...around };
    if (style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none") {
      room.hasEllipsis = true;
    }
    if (style.backgroundColor !== "rgba(0, 0, 0, 0)") room.colour = style.backgroundColor;
    const isPainted = room.colour !== around.colour || style.borderLeftStyle !== "none";
    const isBox = !/^(inline|contents)$/.test(style.display);
    if (isBox && (isPainted || style.overflow !== "visible" || element.matches(HOLDERS))) {
      const box = element.getBoundingClientRect();
      // A word that touches a button's border looks as wrong as one that crosses it.
      const inset = element.matches(".button") ? 4 : 0;
      room.left = Math.max(room.left, box.left + inset);
      room.right = Math.min(room.right, box.right - inset);
      room.top = Math.max(room.top, box.top);
      room.bottom = Math.min(room.bottom, box.bottom);
    }
    if (element !== root && scrolls(style.overflowX, element.scrollWidth - element.clientWidth)) {
      Object.assign(room, { left: -Infinity, right: Infinity });
    }
    if (scrolls(style.overflowY, element.scrollHeight - element.clientHeight)) {
      Object.assign(room, { top: -Infinity, bottom: Infinity });
    }
    return room;
  }

  function scrolls(overflow, excess) {
    return /auto|scroll/.test(overflow) && excess > 0;
  }
}
