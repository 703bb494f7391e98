// The pane above the log, which has one window at a time. The gauges are outside it, so no window hides them.

/** @import { Child } from "./dom.js" */
import { emit, on } from "./bus.js";
import { byId, patch, settle } from "./dom.js";
import { closePopup } from "./popup.js";
import * as store from "./store.js";

/**
 * @typedef {object} Window
 * @property {() => { title: string, body: Child[] }} draw
 * @property {() => boolean} [isDue] For a window that the game opens and closes, whether it is wanted now.
 * @property {() => void} [drawn] Is called once the body is on the page.
 */

/** @type {Map<string, Window>} */
const windows = new Map();
const pane = byId("window");
/** The window that the player has opened, if any. */
let chosen = "";
let shown = "";
/** @type {Set<string>} */
const due = new Set();
/** @type {?Element} */
let opener = null;

export const shownWindow = () => shown;

/**
 * @param {string} name
 * @param {Window} window
 */
export const defineWindow = (name, window) => windows.set(name, window);

/** @param {string} name */
export function openWindow(name) {
  if (!pane.contains(document.activeElement)) opener = document.activeElement;
  choose(name);
  if (name) pane.focus({ preventScroll: true });
}

/** @param {string} name */
function choose(name) {
  chosen = name;
  store.save("window", name);
  update();
}

export function closeWindow() {
  const hadFocus = pane.contains(document.activeElement);
  choose("");
  if (hadFocus && opener instanceof HTMLElement) opener.focus();
}

/**
 * Draws a window anew, if it is in sight. One that has just fallen due comes to the front.
 * @param {string} name
 */
export function refreshWindow(name) {
  const isDue = windows.get(name)?.isDue?.() ?? false;
  if (isDue && !due.has(name)) {
    due.add(name);
    choose("");
    settle(byId("window-body"));
  } else if (!isDue && due.delete(name)) {
    update();
  } else if (shown === name) {
    update();
  }
}

function update() {
  const name = windows.has(chosen) ? chosen : ([...due].at(-1) ?? "");
  const window = windows.get(name);
  const hasChanged = name !== shown;
  shown = name;
  if (hasChanged) {
    closePopup();
    byId("window-body").replaceChildren();
    pane.hidden = !window;
    pane.className = name;
    byId("close-window").hidden = due.has(name);
    document.body.classList.toggle("windowed", Boolean(window));
    emit("window", null);
  }
  if (!window) return;
  const { title, body } = window.draw();
  const hadFocus = pane.contains(document.activeElement);
  patch(byId("window-title"), title);
  patch(byId("window-body"), ...body);
  if (hadFocus && !pane.contains(document.activeElement)) pane.focus({ preventScroll: true });
  window.drawn?.();
}

on("entered", () => {
  chosen = store.load("window") ?? chosen;
  update();
  emit("window", null);
});

byId("window-body").role = "group";
byId("close-window").addEventListener("click", closeWindow);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !closePopup() && chosen) closeWindow();
});
