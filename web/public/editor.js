// A box for writing a letter or a post, which stands in for the game's line editor.

import { latest, on } from "./bus.js";
import { button, byId, html } from "./dom.js";
import { send } from "./session.js";
import * as store from "./store.js";
import { defineWindow, refreshWindow } from "./windows.js";

/** The line editor would take these for its keys. */
const EDITOR_KEY = /^\s*(@|\.[qshcd]|\/[salhc])\s*$/;
let problem = "";
/** The text is with the game, and is kept here until that has taken it. */
let isSending = false;

const isEditing = () => latest.prompt?.asks === "text";
const box = () => /** @type {?HTMLTextAreaElement} */ (document.getElementById("draft"));

function draw() {
  const body = [
    html("textarea", { id: "draft", "aria-label": "Your text" }, store.load("draft") ?? ""),
    html("p", { class: "bad", role: "alert" }, problem),
    html(
      "div",
      { class: "row verdicts" },
      button({ id: "discard-draft" }, "Throw it away"),
      button({ id: "send-draft", class: "primary" }, "Send it"),
    ),
  ];
  return { title: "Write", body };
}

function sendDraft() {
  const text = box()?.value.trimEnd() ?? "";
  const lines = text ? text.split("\n") : [];
  const key = lines.find((line) => EDITOR_KEY.test(line));
  problem = key ? `A line cannot be just "${key.trim()}". Add something to it.` : "";
  refreshWindow("editor");
  if (problem) return;
  // The game keeps the text of a try that it has refused.
  const all = isSending ? [".c", ...lines, "@"] : [...lines, "@"];
  isSending = all.every((line) => send(line, ""));
}

defineWindow("editor", { draw, isDue: isEditing });

on("prompt", ({ asks }) => {
  if (asks === "command" && isSending) store.save("draft", undefined);
  if (asks === "command") isSending = false;
  if (asks === "command" || asks === "text") refreshWindow("editor");
});

byId("window-body").addEventListener("input", () => box() && store.save("draft", box()?.value));
byId("window-body").addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.id === "send-draft") sendDraft();
  if (target.id === "discard-draft") isSending = send(".q", "");
});
