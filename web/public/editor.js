// A box for writing a letter, a post or a description, which stands in for the game's line editor.

import { latest, on } from "./bus.js";
import { button, byId, html } from "./dom.js";
import { send } from "./session.js";
import * as store from "./store.js";
import { defineWindow, refreshWindow } from "./windows.js";

/** The line editor's keys start so, and such a line is inserted rather than typed. */
const LIKE_A_KEY = /^\s*[@./]/;
/** The text is with the game, and is kept here until that has taken it. */
let isSending = false;
/**
 * What has been written, and the command that it is for. It comes back only for the same command.
 * @type {{ purpose: string, text: string }}
 */
let draft = store.load("draft") ?? { purpose: "", text: "" };
let wasEditing = false;
let gameHasText = false;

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
  const typed = lines.map((line, index) => (LIKE_A_KEY.test(line) ? `/i${index + 1} ${line}` : line));
  const all = gameHasText ? [".c", ...typed, "@"] : [...typed, "@"];
  isSending = all.every((line) => send(line, ""));
}

defineWindow("editor", { draw, isDue: isEditing });

on("prompt", ({ asks, draft: opening }) => {
  if (asks !== "command" && asks !== "text") return;
  // After a reload nothing has been sent, and the game's editor is still the one that the draft is for.
  const purpose = latest.sent ?? draft.purpose;
  if (asks === "text" && !wasEditing && purpose !== draft.purpose) keep({ purpose, text: "" });
  if (opening && !draft.text) keep({ purpose, text: opening });
  // The game has the text that it opened on, or that of a try that it has refused.
  gameHasText = asks === "text" && (gameHasText || isSending || opening !== undefined);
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
