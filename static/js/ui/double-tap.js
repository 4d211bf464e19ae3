// Keeps the second half of a double tap from pressing whatever the first half put under the finger.

const DOUBLE_TAP_MS = 400;
const SAME_PLACE_PX = 24;

/** @type {{button: Element | null, x: number, y: number, at: number} | undefined} */
let last;

addEventListener(
  "click",
  (event) => {
    // A key presses a button with no place, and the board has rules of its own for taps.
    const target = /** @type {Element} */ (event.target);
    if (!event.detail || target.closest(".board, .controls, .reserve")) return void (last = undefined);
    const { clientX: x, clientY: y, timeStamp: at } = event;
    const button = target.closest("button");
    if (last?.button && last.button !== button && at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < SAME_PLACE_PX) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = { button, x, y, at };
    }
  },
  true,
);
