// Talk, sorted by channel, with a way to answer that needs no command.

/** @import { Chat } from "../types.js" */
import { commandButton, sendCommand } from "./actions.js";
import { latest, on } from "./bus.js";
import { button, byId, html } from "./dom.js";
import { capitalised } from "./game.js";
import * as store from "./store.js";
import { defineWindow, refreshWindow, shownWindow } from "./windows.js";

const MOST_KEPT = 100;
const PHRASES = ["Hello!", "Thank you.", "Yes.", "No.", "One moment.", "Can anyone help?"];
/** The channels whose command is not their name. */
const VERBS = new Map([
  ["tell", "reply"],
  ["party", "ptell"],
  ["group", "gtell"],
  ["clan", "ctell"],
]);

/**
 * Each channel has its own share, so a busy one cannot push out a tell.
 * @type {Map<string, Chat[]>}
 */
const heard = new Map(store.load("chat") ?? []);
/** @type {Map<string, number>} */
const unread = new Map();
let channel = "say";
let saving = 0;

/** What was said in the room is in plain sight, so it is not counted. */
export const unreadChat = () => [...VERBS.keys()].reduce((sum, name) => sum + (unread.get(name) ?? 0), 0);

function saveChat() {
  saving = 0;
  store.save("chat", [...heard]);
}

on("Comm.Channel.Text", (chat) => {
  heard.set(chat.channel, [...(heard.get(chat.channel) ?? []), chat].slice(-MOST_KEPT));
  const isOwn = chat.talker === latest["Char.Status"]?.name;
  if (!isOwn) unread.set(chat.channel, (unread.get(chat.channel) ?? 0) + 1);
  saving ||= setTimeout(saveChat, 1000);
  refreshWindow("chat");
});

/** A tell goes to whoever the last one was from, by name, so that a newcomer's tell cannot take the answer. */
function verb() {
  if (channel !== "tell") return VERBS.get(channel) ?? channel;
  return listener ? `tell ${listener}` : "reply";
}

let listener = "";

/** @param {string} name */
function chooseChannel(name) {
  channel = name;
  const isOthers = (/** @type {Chat} */ { talker }) => talker !== latest["Char.Status"]?.name && /^\w+$/.test(talker);
  listener = heard.get("tell")?.findLast(isOthers)?.talker ?? "";
  if (listener === "Someone") listener = "";
}

function draw() {
  unread.delete(channel);
  const names = new Set(["say", "tell", "party", ...(latest["Mudlark.Game"]?.channels ?? []), ...heard.keys()]);
  const tabs = [...names].map((name) =>
    button(
      { "data-key": name, "data-channel": name, "aria-pressed": String(name === channel) },
      capitalised(name),
      unread.has(name) && html("span", { class: "badge" }, String(unread.get(name))),
    ),
  );
  const lines = (heard.get(channel) ?? []).map(({ text }) => html("p", {}, text));
  const label = channel === "tell" && listener ? `Tell ${listener}` : `Say on ${channel}`;
  const body = [
    html("div", { class: "tabs strip", role: "group", "aria-label": "Channels" }, ...tabs),
    html(
      "div",
      { class: "scroller talk", tabindex: 0, role: "group", "aria-label": "What was said" },
      html(
        "div",
        {},
        ...(lines.length > 0 ? lines : [html("p", { class: "faint" }, "Nothing has been said here yet.")]),
      ),
    ),
    html("div", { class: "strip" }, ...PHRASES.map((phrase) => commandButton(phrase, `${verb()} ${phrase}`))),
    html(
      "form",
      { id: "chat-form", class: "row", method: "dialog" },
      html("input", { "aria-label": label, placeholder: label, autocomplete: "off", required: true }),
      html("button", { class: "primary" }, "Say it"),
    ),
  ];
  return { title: "Chat", body };
}

defineWindow("chat", { draw });

on("window", () => {
  if (shownWindow() !== "chat") return;
  chooseChannel([...VERBS.keys()].find((name) => unread.has(name)) ?? channel);
  unread.delete(channel);
});

addEventListener("pagehide", () => saving && saveChat());

byId("window-body").addEventListener("click", ({ target }) => {
  const name = target instanceof Element && target.closest("[data-channel]")?.getAttribute("data-channel");
  if (!name) return;
  chooseChannel(name);
  refreshWindow("chat");
});

byId("window-body").addEventListener("submit", (event) => {
  event.preventDefault();
  const input = document.querySelector("#chat-form input");
  if (input instanceof HTMLInputElement && sendCommand(`${verb()} ${input.value}`)) input.value = "";
});
