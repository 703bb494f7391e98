// The one small box for menus and questions. It stays above the gauges, so it never hides the player's health.

import { byId } from "./dom.js";

const GAP = 6;
const popup = byId("popup");
/** @type {?Element} */
let opener = null;
/** @type {?() => void} */
let onClose = null;

export const isPhone = () => matchMedia("(max-width: 800px)").matches;

/**
 * @param {Node[]} contents
 * @param {?DOMRect} beside Where the click was, if the box is to be near it.
 * @param {() => void} closed
 */
export function openPopup(contents, beside, closed = () => {}) {
  closePopup();
  opener = document.activeElement;
  onClose = closed;
  popup.replaceChildren(...contents);
  popup.hidden = false;
  place(beside);
  const first = popup.querySelector("[autofocus]");
  (first instanceof HTMLElement ? first : popup).focus({ preventScroll: true });
}

/** @param {?DOMRect} beside */
function place(beside) {
  popup.style.left = popup.style.top = "";
  // On a phone it is at the foot of the log, within reach of the thumb.
  if (isPhone()) return;
  const stage = byId("stage").getBoundingClientRect();
  const { width, height } = popup.getBoundingClientRect();
  let left = (stage.width - width) / 2;
  let top = (stage.height - height) / 2;
  if (beside) {
    const isOnStage = beside.left < stage.right;
    left = beside.left - stage.left;
    top = beside.top - stage.top;
    // It must not come up under the pointer.
    const hasRoomBelow = beside.bottom + height + 2 * GAP < stage.bottom;
    if (isOnStage) top += hasRoomBelow ? beside.height + GAP : -height - GAP;
  }
  popup.style.left = `${Math.max(GAP, Math.min(left, stage.width - width - GAP))}px`;
  popup.style.top = `${Math.max(GAP, Math.min(top, stage.height - height - GAP))}px`;
}

/** Returns whether it was open. */
export function closePopup() {
  if (popup.hidden) return false;
  const hadFocus = popup.contains(document.activeElement);
  popup.hidden = true;
  popup.replaceChildren();
  if (hadFocus && opener instanceof HTMLElement && !(isPhone() && opener instanceof HTMLInputElement)) opener.focus();
  onClose?.();
  return true;
}

popup.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const buttons = [...popup.querySelectorAll("button")];
  const index = buttons.findIndex((each) => each === document.activeElement);
  buttons.at((index + step) % buttons.length)?.focus();
});
