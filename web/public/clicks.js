// Turns clicks into actions and menus, and keeps a double click from landing on what its first half brought up.

import { completing, perform, sendCommand } from "./actions.js";
import { openMenu } from "./menu.js";
import { subjectOf } from "./mentions.js";
import { closePopup } from "./popup.js";

const DOUBLE_CLICK_MS = 450;
const SAME_PLACE_PX = 20;
const CONTROLS = "button, [role=button], .chart";

/** @type {{ at: number, x: number, y: number, control: ?Element }} */
let last = { at: -Infinity, x: 0, y: 0, control: null };

/** @param {Event} event */
const controlOf = (event) => (event.target instanceof Element ? event.target.closest(CONTROLS) : null);

/**
 * Only a control that is made to be pressed again and again, such as the compass, takes both halves.
 * @param {MouseEvent} event
 * @param {?Element} control
 */
function isSecondHalf(event, control) {
  const isByKeyboard = event.detail === 0;
  if (isByKeyboard) return false;
  const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_PLACE_PX;
  // The browser counts by the player's own setting, which may be slower than ours.
  const isSoon = event.timeStamp - last.at < DOUBLE_CLICK_MS || event.detail === 2;
  if (isNear && isSoon && !(control === last.control && control?.hasAttribute("data-repeats"))) return true;
  last = { at: event.timeStamp, x: event.clientX, y: event.clientY, control };
  return false;
}

document.addEventListener(
  "click",
  (event) => {
    const control = controlOf(event);
    if (document.body.classList.contains("outside")) return;
    const isUnmeant = isSecondHalf(event, control) || control?.closest("[aria-disabled=true]");
    if (control && isUnmeant) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

document.addEventListener("click", (event) => {
  const control = controlOf(event);
  // A control of the popup may have left the page by now.
  const isInPopup = event.composedPath().some((node) => node instanceof Element && node.id === "popup");
  const data = control instanceof HTMLElement ? control.dataset : {};
  if (!isInPopup || data.action) closePopup();
  if (!(control instanceof HTMLElement)) return;
  if (data.action) perform(JSON.parse(data.action), data.about);
  else if (data.command) sendCommand(data.command);
  else if (data.unfinished) perform(completing(data.unfinished));
  else if (data.subject) openMenu(subjectOf(data.subject, data.name), control);
});

document.addEventListener("contextmenu", (event) => {
  const control = event.target instanceof Element && event.target.closest("[data-subject]");
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  openMenu(subjectOf(control.dataset.subject ?? "", control.dataset.name), control);
});

document.addEventListener("keydown", (event) => {
  const control = controlOf(event);
  if (!(control instanceof HTMLElement) || (event.key !== "Enter" && event.key !== " ")) return;
  // A key that is held down must not press the button that the focus passes to.
  if (event.repeat) event.preventDefault();
  else if (control.role === "button") {
    event.preventDefault();
    control.click();
  }
});
