/** Mouse and touch. A mouse places a wall with a click; a finger only ever previews one. */

import { findAll } from "../lib/dom.js";
import { moveAt } from "./geometry.js";

/**
 * @param {import("./board.js").Board} board
 * @param {HTMLElement} root
 * @param {SVGSVGElement} canvas
 */
export function listenToPointer(board, root, canvas) {
  let isMouse = true;

  /**
   * @param {MouseEvent} event
   * @param {string} [orientation]
   */
  function moveUnder({ clientX, clientY }, orientation) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(canvas.getScreenCTM()?.inverse());
    return moveAt(point, board.state.flipped, orientation);
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    isMouse = event.pointerType === "mouse";
    if (!event.isPrimary || (!isMouse && event.type === "pointermove" && !event.buttons)) return;
    const pointer = isMouse ? "mouse" : event.type === "pointerup" ? "touch" : "drag";
    board.previewWall(moveUnder(event, board.state.orientation), pointer);
  }

  canvas.addEventListener("pointerdown", follow);
  canvas.addEventListener("pointermove", follow);
  canvas.addEventListener("pointerup", follow);
  canvas.addEventListener("pointercancel", () => board.previewWall(null, "touch"));
  canvas.addEventListener("pointerleave", () => {
    if (board.state.pointer === "mouse") board.previewWall(null, "mouse");
  });

  // Browsers send no click after a pinch, a scroll or a cancelled touch.
  canvas.addEventListener("click", (event) => {
    if (board.state.tool === "move") board.movePawn(moveUnder(event));
    else if (isMouse) board.confirmWall();
  });

  canvas.addEventListener("contextmenu", (event) => {
    if (board.state.tool !== "wall") return;
    event.preventDefault();
    if (isMouse) board.rotateWall();
  });

  for (const button of findAll("button[data-tool]", root)) {
    button.addEventListener("click", ({ detail }) => {
      const byKeyboard = detail === 0;
      board.chooseTool(button.dataset.tool === "wall" ? "wall" : "move", byKeyboard);
      canvas.focus({ preventScroll: true });
    });
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    confirm: () => board.confirmWall(),
    cancel: () => board.chooseTool("move"),
    rotate: () => board.rotateWall(),
  };
  for (const button of findAll("[data-wall-action]", root)) {
    button.addEventListener("click", actions[button.dataset.wallAction ?? ""]);
  }
}
