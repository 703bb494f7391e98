// Buttons that carry out an action, which always comes down to ordinary commands.

/** @import { Action, Field } from "../types.js" */
/** @import { Attributes, Child } from "./dom.js" */
import { ask, confirmFirst } from "./ask.js";
import { emit, latest } from "./bus.js";
import { button } from "./dom.js";
import { capitalised, isFighting, word } from "./game.js";
import { send } from "./session.js";
import { closeWindow, openWindow } from "./windows.js";

/** A handle or a mark names a thing exactly, and tells a reader nothing. */
const HANDLE = /#m?\d+|\d{7,}/;

/**
 * @param {Action} action
 * @param {string} about What it is done to, for the log and for a screen reader.
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function actionButton(action, about = "", attributes = {}, ...children) {
  const label = action.asks ? `${action.label}…` : action.label;
  const spoken = about && children.length === 0 && `${label}: ${about}`;
  const data = { "data-action": JSON.stringify(action), "data-about": about, "aria-label": spoken };
  return button({ ...data, ...attributes }, ...(children.length > 0 ? children : [label]));
}

/**
 * @param {string} label
 * @param {string} command
 * @param {Attributes} attributes
 */
export const commandButton = (label, command, attributes = {}) => actionButton({ label, command }, "", attributes);

/**
 * The action for a suggestion such as "bid N GOLD", which asks for each word that is in capitals.
 * @param {string} suggestion
 * @returns {Action}
 */
export function completing(suggestion) {
  const sums = ["N", "NUMBER", "KEY", word("gold").toUpperCase()];
  /** @type {Field[]} */
  const asks = [];
  const start = [];
  for (const each of suggestion.split(/\s+/)) {
    const field = asks.at(-1);
    if (/^[A-Z-]+$/.test(each)) {
      const label = each === "N" ? "Number" : capitalised(each.toLowerCase());
      asks.push({ label, suggested: "", then: "", most: sums.includes(each) ? Number.MAX_SAFE_INTEGER : undefined });
    } else if (field) field.then = `${field.then} ${each}`.trim();
    else start.push(each);
  }
  return { label: capitalised(start.join(" ")), command: start.join(" "), asks };
}

/**
 * Sends a command, unless the game would take it for a password or a line of a letter.
 * @param {string} command
 */
export function sendCommand(command, shown = command) {
  const asks = latest.prompt?.asks;
  // A fight does not wait for a letter. The page keeps the draft for the next try.
  if (asks === "text" && isFighting() && send(".q", "")) {
    emit("prompt", { kind: "prompt", text: "", asks: "command" });
    return send(command, shown);
  }
  if (asks !== "text" && asks !== "password" && asks !== "new-password") return send(command, shown);
  emit("notice", asks === "text" ? "Finish what you are writing first." : "Answer the question below first.");
  return false;
}

/**
 * @param {Action} action
 * @param {string} about
 */
export async function perform(action, about = "") {
  if (action.opens) return openWindow(action.opens);
  const title = about ? `${action.label}: ${about}` : action.label;
  if (action.warning && !(await confirmFirst(action.label, action.warning))) return;
  const words = [action.command];
  const answers = [];
  for (const field of action.asks ?? []) {
    const answer = await ask(title, action.label, field);
    if (answer === null) return;
    answers.push(answer);
    words.push(answer, field.then);
  }
  const command = words.filter(Boolean).join(" ");
  if (action.is_read) closeWindow();
  if (action.first && !sendCommand(action.first)) return;
  sendCommand(command, HANDLE.test(command) ? [title, ...answers].join(", ") : command);
}
