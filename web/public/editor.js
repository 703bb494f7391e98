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
/**
 * What has been written, and the command that it is for. It comes back only for the same command.
 * @type {{ purpose: string, text: string }}
 */
let draft = store.load("draft") ?? { purpose: "", text: "" };
let wasEditing = false;

const isEditing = () => latest.prompt?.asks === "text";
const box = () => /** @type {?HTMLTextAreaElement} */ (document.getElementById("draft"));

/** @param {typeof draft} changed */
function keep(changed) {
  draft = changed;
  store.save("draft", draft);
}

function draw() {
  const body = [
    html("textarea", { id: "draft", "aria-label": "Your text" }, draft.text),
    html("p", { class: "bad", role: "alert" }, problem),
    html(
      "div",
      { class: "row verdicts" },
      button({ id: "discard-draft" }, "Throw it away"),
      button({ id: "send-draft", class: "primary" }, "Send it"),
    ),
  ];
  return { title: draft.purpose ? `Write: ${draft.purpose}` : "Write", body };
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
  if (asks !== "command" && asks !== "text") return;
  // After a reload nothing has been sent, and the game's editor is still the one that the draft is for.
  const purpose = latest.sent ?? draft.purpose;
  if (asks === "text" && !wasEditing && purpose !== draft.purpose) keep({ purpose, text: "" });
  wasEditing = asks === "text";
  if (asks === "command" && isSending) keep({ purpose: "", text: "" });
  if (asks === "command") isSending = false;
  refreshWindow("editor");
});

byId("window-body").addEventListener("input", () => {
  const text = box()?.value;
  if (text !== undefined) keep({ ...draft, text });
});
byId("window-body").addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.id === "send-draft") sendDraft();
  if (target.id === "discard-draft") isSending = send(".q", "");
});
