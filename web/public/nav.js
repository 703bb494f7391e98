// The buttons that open windows, and the window of all that has no button of its own.

import { actionButton } from "./actions.js";
import { latest, onAny } from "./bus.js";
import { unreadChat } from "./chat.js";
import { button, byId, html, patch } from "./dom.js";
import { capitalised, commands } from "./game.js";
import { setTyping } from "./input.js";
import { closeWindow, defineWindow, openWindow, refreshWindow, shownWindow } from "./windows.js";

const MAIN = ["map", "pack", "abilities", "quests", "party", "chat", "bestiary", "more"];
const OTHERS = ["players", "mail", "auctions", "clan"];
/** Each is shown if the game has its command. */
const COMMANDS = {
  "About you": { Score: "score", Skills: "skills", Affects: "affects", Path: "path", Collections: "collections" },
  "The world": { Time: "time", Tide: "tide", Areas: "areas", Rankings: "rankings", News: "news", Boards: "board" },
  Help: { "First steps": "help start", "This page": "help browser", "All help": "help", Rules: "rules" },
  Settings: {
    "Loot at once": "autoloot",
    "Short fights": "condense",
    "Short rooms": "brief",
    "Screen reader": "screenreader",
    "All settings": "toggle",
  },
  Account: { Password: "password", "Recovery codes": "recovery", "Signed-in browsers": "browsers" },
};

/** @param {string} name */
function windowButton(name) {
  const letters = latest["Page.Unread"] ?? 0;
  const unread = { chat: unreadChat(), mail: letters, more: letters }[name];
  return button(
    { "data-key": name, "data-window": name, "aria-pressed": String(shownWindow() === name) },
    capitalised(name),
    Boolean(unread) &&
      html("span", { class: "badge" }, html("span", { class: "spoken" }, ", unread: "), String(unread)),
  );
}

function drawNav() {
  const isTyping = document.body.classList.contains("typing");
  patch(byId("windows"), ...MAIN.map(windowButton), button({ id: "type", "aria-pressed": String(isTyping) }, "Type"));
  refreshWindow("more");
}

function drawMore() {
  const groups = Object.entries(COMMANDS).flatMap(([title, group]) => {
    const present = Object.entries(group).filter(([, command]) => commands().includes(command.split(" ")[0]));
    const buttons = present.map(([label, command]) => actionButton({ label, command, is_read: true }));
    return [html("h3", {}, title), html("div", { class: "row" }, ...buttons)];
  });
  const signOut = {
    label: "Sign out",
    command: "quit",
    warning: "This saves your character, and signs out every browser.",
  };
  const first = html("div", { class: "row" }, ...OTHERS.map(windowButton), actionButton(signOut));
  return { title: "More", body: [html("div", { class: "scroller" }, first, ...groups)] };
}

defineWindow("more", { draw: drawMore });
onAny(["window", "Page.Unread", "Comm.Channel.Text", "Mudlark.Game"], drawNav);

document.addEventListener("click", ({ target }) => {
  const control = target instanceof Element ? target.closest("button") : null;
  const name = control?.dataset.window;
  if (control?.id === "type") {
    setTyping(!document.body.classList.contains("typing"));
    drawNav();
  } else if (name === shownWindow()) {
    closeWindow();
  } else if (name) {
    openWindow(name);
  }
});
