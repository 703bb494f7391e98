// Joins the page's parts. Every control sends an ordinary command, so the game has one way in.

import "./bestiary.js";
import "./hud.js";
import "./input.js";
import "./map.js";
import "./party.js";
import "./trade.js";
import { byId } from "./dom.js";
import { connect, emit, post } from "./link.js";
import { reportWidth } from "./log.js";

document.addEventListener("click", ({ target }) => {
  const control = target instanceof Element && target.closest("[data-command]");
  if (!(control instanceof HTMLElement)) return;
  const { command, shown } = control.dataset;
  if (post({ line: command })) emit("sent", shown ?? command);
});

// Typing anywhere goes to the input.
document.addEventListener("keydown", (event) => {
  const isTyping = /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  if (isTyping && !(event.target instanceof HTMLInputElement) && !document.querySelector("dialog[open]")) {
    byId(byId("password").hidden ? "line" : "password").focus();
  }
});

byId("toggle-side").addEventListener("click", () => {
  byId("toggle-side").ariaExpanded = String(byId("side").classList.toggle("open"));
});

connect(reportWidth);
