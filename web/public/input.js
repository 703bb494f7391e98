// The input: history, completion, and password fields that a password manager understands.

/** @import { Asks } from "./types.js" */
import { button, byId, redraw } from "./dom.js";
import { commands } from "./game.js";
import { on, post, remember, send } from "./link.js";
import { recentWords } from "./log.js";

const MOST_REMEMBERED = 200;
const LONGEST_LINE = 4200;
/** These are completed before the game's other commands. */
const COMMON_VERBS = `look kill get inventory equipment score consider cast spells skills affects drop give wear wield
  remove drink eat open close unlock quest talk buy sell list value trade party invite share say tell gossip flee rest
  stand sleep wake recall bestiary learn bind unbind help map who shoot market auction screenreader`.split(/\s+/);

const form = byId("entry");
const line = /** @type {HTMLInputElement} */ (byId("line"));
const password = /** @type {HTMLInputElement} */ (byId("password"));
/** @type {Asks} */
let asks = "name";
/** @type {string[]} */
let choices = [];
let account = "";
/** @type {string[]} */
const history = [];
/** How far back the player has gone, and what they had typed before that. */
let back = 0;
let draft = "";
/** @type {string[]} */
let completions = [];

const isSecret = () => asks === "password" || asks === "new-password";

on("prompt", (prompt) => {
  const hadFocus =
    document.activeElement === document.body ||
    form.contains(document.activeElement) ||
    byId("choices").contains(document.activeElement);
  const wasSecret = isSecret();
  const offered = prompt.choices ?? (prompt.asks === "yes-or-no" ? ["yes", "no"] : []);
  const hasChanged = asks !== prompt.asks || offered.join() !== choices.join();
  choices = offered;
  asks = prompt.asks;
  const label = byId("prompt");
  // The gauges say what the usual prompt does.
  label.textContent = asks === "command" ? (prompt.text.match(/^\[.*?\]/)?.[0] ?? "Command") : prompt.text;
  label.setAttribute("for", isSecret() ? "password" : "line");
  form.classList.toggle("secret", isSecret());
  password.hidden = !isSecret();
  password.autocomplete = asks === "new-password" ? "new-password" : "current-password";
  line.autocomplete = asks === "name" || isSecret() ? "username" : "off";
  line.tabIndex = isSecret() ? -1 : 0;
  line.ariaLabel = isSecret() ? "Name" : null;
  // The name stays in the form beside the password, so that the two are saved together.
  if (isSecret() !== wasSecret) line.value = isSecret() ? account : "";
  if (hasChanged) redraw(byId("choices"), ...choices.map((choice) => button(choice, {}, choice)));
  if (hadFocus && (hasChanged || asks !== "command")) (isSecret() ? password : line).focus();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (isSecret()) {
    if (password.value) remember({ account, password: password.value });
    if (post({ line: password.value })) password.value = "";
    return;
  }
  if (!send(line.value.slice(0, LONGEST_LINE))) return;
  if (asks === "name") account = line.value.trim();
  if (asks === "command" && line.value && line.value !== history.at(-1)) history.push(line.value);
  history.splice(0, history.length - MOST_REMEMBERED);
  [line.value, back] = ["", 0];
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
  if (asks !== "command") return;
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
