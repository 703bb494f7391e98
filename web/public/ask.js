// Asks for what an action needs: a yes, some words, or a number from a keypad that needs no keyboard.

/** @import { Field } from "../types.js" */
import { button, html } from "./dom.js";
import { closePopup, isPhone, openPopup } from "./popup.js";

const KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "Clear", "0", "Erase"];
/** A higher limit is only that of what anyone can own, so there is no button for it. */
const HIGHEST_OFFERED = 1e11;

/**
 * Shows a form, and says whether it was agreed to.
 * @param {string} title
 * @param {string} verb
 * @param {Node[]} contents
 * @returns {Promise<boolean>}
 */
function agreed(title, verb, contents) {
  return new Promise((resolve) => {
    const cancel = button({}, "Cancel");
    const verdicts = html("div", { class: "row verdicts" }, cancel, html("button", { class: "primary" }, verb));
    const form = html("form", { method: "dialog" }, ...contents, verdicts);
    cancel.addEventListener("click", closePopup);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      resolve(true);
      closePopup();
    });
    openPopup([html("h2", { id: "popup-title" }, title), form], null, () => resolve(false));
  });
}

/**
 * @param {string} verb
 * @param {string} warning
 */
export const confirmFirst = (verb, warning) => agreed("Are you sure?", verb, [html("p", {}, warning)]);

/**
 * Gives the answer, or `null` if the player has thought better of it.
 * @param {string} title
 * @param {string} verb
 * @param {Field} field
 */
export async function ask(title, verb, { label, suggested, most }) {
  const isNumber = typeof most === "number";
  const input = html("input", {
    required: true,
    autocomplete: "off",
    autofocus: !isPhone() || (!isNumber && !suggested),
  });
  input.value = isNumber && suggested === "0" ? "" : suggested;
  input.addEventListener("focus", () => input.select());
  const contents = [html("label", {}, label, input)];
  const isAgreed = await agreed(title, verb, isNumber ? [...contents, keypad(input, most)] : contents);
  return isAgreed ? input.value.trim() : null;
}

/**
 * @param {HTMLInputElement} input
 * @param {number} most
 */
function keypad(input, most) {
  Object.assign(input, { type: "number", min: "1", max: String(most), inputMode: isPhone() ? "none" : "numeric" });
  // The first digit takes the place of the suggestion.
  let isSuggestion = true;
  const pad = html("div", { class: "keypad" });
  for (const key of KEYS) {
    const control = button({ "data-repeats": true }, key);
    control.addEventListener("click", () => {
      if (key === "Clear") input.value = "";
      else if (key === "Erase") input.value = input.value.slice(0, -1);
      else input.value = (isSuggestion ? "" : input.value) + key;
      isSuggestion = false;
    });
    pad.append(control);
  }
  if (most < HIGHEST_OFFERED) {
    const all = button({ class: "all" }, `The most: ${most}`);
    all.addEventListener("click", () => (input.value = String(most)));
    pad.append(all);
  }
  return pad;
}
