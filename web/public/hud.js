// The gauges and the ability bar.

/** @import { Slot, Status, Vitals } from "./types.js" */
import { button, byId, gauge, html, redraw } from "./dom.js";
import { label, word } from "./game.js";
import { on, send } from "./link.js";

/** @type {Slot[]} */
let slots = [];
let sentAt = 0;
/** @type {?Status} */
let status = null;
/** @type {?Vitals} */
let vitals = null;

/** @param {Status} status */
function drawStatus(status) {
  document.body.classList.remove("outside");
  const toGo = Math.max(0, status.next_xp - status.xp);
  const kind = [status.race, status.class].filter(Boolean).join(" ").toLowerCase();
  byId("who").textContent =
    `${status.name}, level ${status.level} ${kind} · ${status.gold} ${word("gold")} · ${toGo} ${word("xp")} to go`;
}

/** @param {Vitals} now */
function drawVitals(now) {
  const foe = now.enemypct !== undefined && gauge("foe", now.enemy ?? "Foe", now.enemypct, 100, `${now.enemypct}%`);
  // The usual words would not fit a phone's gauge.
  const health = word("hit_points") === "hit points" ? "Health" : label("hit_points");
  redraw(
    byId("gauges"),
    gauge("health", health, now.hp, now.maxhp),
    gauge("mana", label("mana"), now.mp, now.maxmp),
    gauge("moves", label("moves"), now.mv, now.maxmv),
    foe,
  );
}

on("Char.Status", (given) => drawStatus((status = given)));
on("Char.Vitals", (given) => drawVitals((vitals = given)));

// A reload of the game may have changed its words.
on("Mudlark.Game", () => {
  if (status) drawStatus(status);
  if (vitals) drawVitals(vitals);
  drawBar();
});

/** @param {Slot} slot */
function priceOf({ mana, moves }) {
  if (mana === null) return "";
  if (mana > 0) return `${mana} ${word("mana")}`;
  return moves > 0 ? `${moves} ${word("moves")}` : "free";
}

/** @param {Slot} slot */
function key(slot) {
  const left = Math.ceil(slot.ready_in - (performance.now() - sentAt) / 1000);
  const state = slot.state === "cooling" && left <= 0 ? "ready" : slot.state;
  const price = priceOf(slot);
  const name = slot.name ? `${slot.symbol ?? "?"} ${slot.name}` : "empty";
  const spoken = {
    cooling: `ready in ${left} seconds`,
    unaffordable: "cannot be paid for",
    lost: "not yours just now",
  }[state];
  const title = [slot.key, slot.name ?? "empty", price, spoken].filter(Boolean).join(", ");
  return button(
    slot.name ? String(slot.key) : "help hud",
    { class: `slot ${state}`, title: `${title} (Alt+${slot.key})` },
    html("kbd", {}, String(slot.key)),
    html("span", { class: price === "free" ? "cost free" : "cost" }, state === "cooling" ? `${left}s` : price),
    html("span", { class: "name" }, name),
    html("span", { class: "spoken" }, spoken ?? ""),
  );
}

function drawBar() {
  const bar = byId("bar");
  // The buttons are kept, so that one is never replaced under a finger.
  slots.map(key).forEach((fresh, index) => {
    const old = bar.children[index];
    if (!old) return bar.append(fresh);
    if (old.isEqualNode(fresh)) return;
    for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
    old.replaceChildren(...fresh.children);
  });
}

on("Mudlark.Hud", (given) => {
  [slots, sentAt] = [given, performance.now()];
  drawBar();
});
setInterval(() => slots.some((slot) => slot.state === "cooling") && drawBar(), 250);

document.addEventListener("keydown", (event) => {
  const digit = event.altKey && !event.ctrlKey && event.code.match(/^Digit([1-8])$/)?.[1];
  if (!digit || slots.length === 0) return;
  event.preventDefault();
  send(digit);
});
