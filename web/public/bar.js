// The ability bar.

/** @import { Action, Slot } from "../types.js" */
import { actionButton, perform } from "./actions.js";
import { deadline, latest, onAny } from "./bus.js";
import { byId, html, patch } from "./dom.js";
import { word } from "./game.js";
import { icon } from "./icons.js";
import { target } from "./target.js";

const slots = () => latest["Mudlark.Hud"] ?? [];

/** @param {Slot} slot */
function priceOf({ mana, moves }) {
  if (mana === null) return { amount: "", unit: "" };
  if (mana > 0) return { amount: String(mana), unit: ` ${word("mana")}` };
  return moves > 0 ? { amount: String(moves), unit: ` ${word("moves")}` } : { amount: "free", unit: "" };
}

/**
 * The target, if the ability can be aimed at them. A cure is not spent on a foe, nor a bolt on a friend.
 * @param {Slot} slot
 */
function aimOf({ aim }) {
  const picked = target();
  if (!picked) return undefined;
  const isFriend = picked.kind === "player" && !picked.is_foe;
  return aim === (isFriend ? "friend" : "foe") ? picked : undefined;
}

/**
 * @param {Slot} slot
 * @returns {Action}
 */
function actionOf(slot) {
  if (!slot.name) return { label: "Choose an ability", command: "", opens: "abilities" };
  const aimedAt = aimOf(slot);
  const action = { label: slot.name, command: aimedAt ? `${slot.key} #${aimedAt.id}` : String(slot.key) };
  const needsWords = ["item", "far", "words"].includes(slot.aim ?? "");
  return needsWords ? { ...action, asks: [{ label: "On what, or whom", suggested: "", then: "" }] } : action;
}

/** @param {Slot} slot */
function key(slot) {
  const left = Math.ceil((deadline("Mudlark.Hud", slot.ready_in) - Date.now()) / 1000);
  const state = slot.state === "cooling" && left <= 0 ? "ready" : slot.state;
  const { amount, unit } = priceOf(slot);
  /** @type {Record<string, string>} */
  const hindrances = { cooling: "not ready yet", unaffordable: "cannot be paid for", lost: "not yours just now" };
  const spoken = [slot.key, slot.name ?? "empty", amount + unit, hindrances[state]].filter(Boolean).join(", ");
  const attributes = {
    class: `slot ${state}`,
    title: `${spoken} (Alt+${slot.key})`,
    "data-key": slot.key,
    "data-repeats": Boolean(slot.name),
  };
  const cost = state === "cooling" ? [`${left}s`] : [amount, html("span", { class: "unit" }, unit)];
  return actionButton(
    actionOf(slot),
    aimOf(slot)?.name,
    attributes,
    html("kbd", {}, String(slot.key)),
    slot.icon && icon(slot.icon),
    html("span", { class: amount === "free" ? "cost free" : "cost" }, ...cost),
    html("span", { class: "name" }, slot.name ?? "empty"),
    html("span", { class: "spoken" }, hindrances[state]),
  );
}

const draw = () => patch(byId("bar"), ...slots().map(key));

onAny(["Mudlark.Hud", "Mudlark.Game", "target"], draw);
setInterval(() => {
  if (slots().some((slot) => slot.state === "cooling")) draw();
}, 250);

document.addEventListener("keydown", (event) => {
  const slot = slots().find((each) => event.code === `Digit${each.key}`);
  if (!slot || !event.altKey || event.ctrlKey) return;
  event.preventDefault();
  perform(actionOf(slot), aimOf(slot)?.name);
});
