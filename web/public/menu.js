// The menu of whatever the player points at. The game says what is on it.

import { actionButton } from "./actions.js";
import { emit, latest, on } from "./bus.js";
import { button, html } from "./dom.js";
import { capitalised } from "./game.js";
import { post } from "./link.js";
import { closePopup, openPopup } from "./popup.js";
import { pickTarget } from "./target.js";

/** @type {?{ subject: string, beside: DOMRect }} */
let awaited = null;

/**
 * @param {string} subject
 * @param {Element} control
 */
export function openMenu(subject, control) {
  pickTarget(subject);
  awaited = { subject, beside: control.getBoundingClientRect() };
  if (!post({ menu: subject })) emit("notice", "There is no link just now.");
}

/** A finger has no right button to use on the compass, so the room's menu leads to those of its exits. */
function exits() {
  const ways = latest["Page.Here"]?.exits ?? [];
  return ways.map(({ direction }) => button({ "data-subject": direction }, `${capitalised(direction)}…`));
}

on("Page.Menu", ({ subject, title, about, actions }) => {
  if (awaited?.subject !== subject) return;
  const close = button({ "aria-label": "Close the menu" }, "✕");
  close.addEventListener("click", closePopup);
  const choices = actions.map((action, index) =>
    actionButton(action, title, { class: index === 0 && "likeliest", autofocus: index === 0, "aria-label": false }),
  );
  const contents = [
    html("div", { class: "top" }, html("h2", { id: "popup-title" }, title), close),
    ...about.map((line) => html("p", { class: "faint" }, line)),
    html("div", { class: "choices" }, ...choices, ...(subject === "room" ? exits() : [])),
  ];
  openPopup(contents, awaited.beside);
  awaited = null;
});
