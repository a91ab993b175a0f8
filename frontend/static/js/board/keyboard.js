/** Arrows, Enter, Escape, W and R. They work wherever the focus has no use for them itself. */

/** @type {Record<string, import("./geometry.js").Point>} */
const ARROWS = {
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/**
 * @param {import("./board.js").Board} board
 * @param {SVGSVGElement} canvas
 */
export function listenToKeyboard(board, canvas) {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!board.state.legal || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof Element) || target.closest("input, select, textarea, dialog")) return;
    const { tool, cursor, pointer } = board.state;
    if (key in ARROWS) {
      board.stepCursor(ARROWS[key]);
    } else if (event.repeat) {
      return;
    } else if (key.toLowerCase() === "w") {
      board.chooseTool(tool === "wall" ? "move" : "wall", true);
    } else if (key.toLowerCase() === "r") {
      board.rotateWall();
    } else if (key === "Escape") {
      board.chooseTool("move");
    } else if ((key === "Enter" || key === " ") && !target.closest("a, button, summary")) {
      if (tool === "wall" && pointer !== "drag") board.confirmWall();
      else if (cursor) board.movePawn(cursor, true);
    } else {
      return;
    }
    event.preventDefault();
    canvas.focus({ preventScroll: true });
  });
}
