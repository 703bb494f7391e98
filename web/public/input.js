// The line for typing: history, completion, and a field that hides a password.

import { emit, latest, on } from "./bus.js";
import { byId } from "./dom.js";
import { commands } from "./game.js";
import { recentWords } from "./log.js";
import { isPhone } from "./popup.js";
import { send } from "./session.js";

const MOST_REMEMBERED = 200;
const LONGEST_LINE = 4200;
/** These are completed before the game's other commands. */
const COMMON_VERBS = `look kill get inventory equipment score consider cast spells skills affects drop give wear wield
  remove drink eat open close unlock quest talk buy sell list value trade party invite share say tell gossip flee rest
  stand sleep wake recall bestiary learn bind unbind help map who shoot market auction screenreader`.split(/\s+/);

const form = byId("entry");
const line = /** @type {HTMLInputElement} */ (byId("line"));
const secret = /** @type {HTMLInputElement} */ (byId("secret"));
/** @type {string[]} */
const history = [];
/** How far back the player has gone, and what they had typed before that. */
let back = 0;
let draft = "";
/** The link was lost while a password was being asked for. */
let wasCutOff = false;
/** @type {string[]} */
let completions = [];

const takesCommands = () => latest.prompt?.asks === "command";
const shownField = () => (secret.hidden ? line : secret);

/**
 * Shows the line or hides it. Only a phone is ever without it.
 * @param {boolean} isWanted
 */
export function setTyping(isWanted) {
  document.body.classList.toggle("typing", isWanted);
  if (isWanted) shownField().focus();
}

on("prompt", ({ text, asks }) => {
  // The first screen answers the questions that come before a character.
  if (document.body.matches(".outside, .offline")) return;
  const isSecret = asks === "password" || asks === "new-password";
  const hasChanged = isSecret === secret.hidden;
  const hadFocus = form.contains(document.activeElement);
  if (wasCutOff && !isSecret) emit("notice", "The lost link cancelled that question. Do not type your password now.");
  // The gauges say what the usual prompt does.
  byId("prompt").textContent = isSecret
    ? text
    : (text.match(/^\[.*?\]/)?.[0] ?? (asks === "text" ? "Text" : "Command"));
  byId("prompt").setAttribute("for", isSecret ? "secret" : "line");
  secret.hidden = !isSecret;
  secret.autocomplete = asks === "new-password" ? "new-password" : "current-password";
  line.hidden = isSecret;
  form.classList.toggle("secret", isSecret);
  if (hasChanged) secret.value = "";
  if (hasChanged && (isSecret || (hadFocus && !wasCutOff))) shownField().focus();
  wasCutOff = false;
});

on("closed", () => (wasCutOff = !secret.hidden));

on("entered", () => {
  const isUnfocused = document.activeElement === document.body || byId("welcome").contains(document.activeElement);
  if (isUnfocused && !isPhone() && !wasCutOff) line.focus();
});

on("unsent", ({ line: lost, shown }) => {
  if (!line.value && lost === shown && history.includes(lost)) line.value = lost;
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!secret.hidden) {
    if (send(secret.value, "")) secret.value = "";
    return;
  }
  if (!send(line.value.slice(0, LONGEST_LINE))) return;
  if (takesCommands() && line.value && line.value !== history.at(-1)) history.push(line.value);
  history.splice(0, history.length - MOST_REMEMBERED);
  line.value = "";
  back = 0;
});

// Typing anywhere goes to the line.
document.addEventListener("keydown", (event) => {
  const isTyping = /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  const isInField = event.target instanceof Element && event.target.matches("input, textarea, select");
  if (isTyping && !isInField && !document.body.classList.contains("outside")) setTyping(true);
});

const verbs = () => [...COMMON_VERBS.filter((verb) => commands().includes(verb)), ...commands()];

/** Returns whether there was anything to complete. */
function complete() {
  const word = line.value.match(/\S+$/)?.[0].toLowerCase();
  if (!word) return false;
  const before = line.value.slice(0, -word.length);
  if (completions.length === 0) {
    completions = [...new Set(before.trim() ? recentWords() : verbs())].filter(
      (each) => each.startsWith(word) && each !== word,
    );
  }
  const next = completions.shift();
  if (next) line.value = before + next;
  return next !== undefined;
}

line.addEventListener("keydown", (event) => {
  if (event.key !== "Tab") completions = [];
  if (!takesCommands()) return;
  if (event.key === "Tab" && !event.shiftKey && complete()) event.preventDefault();
  if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    event.preventDefault();
    if (back === 0) draft = line.value;
    back = Math.max(0, Math.min(history.length, back + (event.key === "ArrowUp" ? 1 : -1)));
    line.value = back === 0 ? draft : history[history.length - back];
  }
});

line.addEventListener("paste", (event) => {
  const pasted = event.clipboardData?.getData("text") ?? "";
  if (!pasted.includes("\n")) return;
  event.preventDefault();
  const lines = (line.value + pasted).split(/\r?\n/);
  line.value = lines.pop() ?? "";
  lines.forEach((each) => send(each.slice(0, LONGEST_LINE)));
});
