// Follows a pointer from its press on an element to its release.

/** A press that moves less than this many pixels changes nothing. */
const STEADY = 3;

/**
 * Escape puts back what was dragged.
 * @param {HTMLElement} element
 * @param {() => {move: (right: number, down: number, isFree: boolean) => void, drop: () => void}} grab
 *   `move` gets the pixels since the press, and whether Alt is held.
 */
export function draggable(element, grab) {
  element.addEventListener("pointerdown", (press) => {
    if (press.button !== 0) return;
    press.stopPropagation();
    element.setPointerCapture(press.pointerId);
    const [{ move, drop }, over] = [grab(), new AbortController()];
    const until = { signal: over.signal, capture: true };
    let hasMoved = false;
    const follow = (/** @type {PointerEvent} */ event) => {
      event.stopPropagation();
      const [right, down] = [event.clientX - press.clientX, event.clientY - press.clientY];
      hasMoved ||= Math.hypot(right, down) >= STEADY;
      if (hasMoved) move(right, down, event.altKey);
    };
    const end = (/** @type {boolean} */ isKept) => {
      over.abort();
      if (hasMoved && isKept) drop();
      else if (hasMoved) move(0, 0, true);
    };
    const escape = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      end(false);
    };
    addEventListener("pointermove", follow, until);
    addEventListener("pointerup", () => end(true), until);
    addEventListener("pointercancel", () => end(false), until);
    addEventListener("keydown", escape, until);
  });
}
