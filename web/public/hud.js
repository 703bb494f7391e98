// The gauges and the ability bar.

/** @import { Slot } from "./types.js" */
import { button, byId, gauge, html, redraw } from "./dom.js";
import { on, send } from "./link.js";

/** @type {Slot[]} */
let slots = [];
let sentAt = 0;

on("Char.Status", (status) => {
  document.body.classList.remove("outside");
  const toGo = Math.max(0, status.next_xp - status.xp);
  byId("who").textContent =
    `${status.name}, level ${status.level} ${status.class.toLowerCase()} · ${status.gold} gold · ${toGo} XP to go`;
});

on("Char.Vitals", (now) => {
  const foe = now.enemypct !== undefined && gauge("foe", now.enemy ?? "Foe", now.enemypct, 100, `${now.enemypct}%`);
  redraw(
    byId("gauges"),
    gauge("health", "Health", now.hp, now.maxhp),
    gauge("mana", "Mana", now.mp, now.maxmp),
    gauge("moves", "Moves", now.mv, now.maxmv),
    foe,
  );
});

/** @param {Slot} slot */
function key(slot) {
  const left = Math.ceil(slot.ready_in - (performance.now() - sentAt) / 1000);
  const state = slot.state === "cooling" && left <= 0 ? "ready" : slot.state;
  const price =
    slot.mana === null ? "" : slot.mana > 0 ? `${slot.mana} mana` : slot.moves > 0 ? `${slot.moves} moves` : "free";
  const name = slot.name ? `${slot.symbol ?? "?"} ${slot.name}` : "empty";
  const spoken = {
    cooling: `ready in ${left} seconds`,
    unaffordable: "cannot be paid for",
    lost: "not yours just now",
  }[state];
  const label = [slot.key, slot.name ?? "empty", price, spoken].filter(Boolean).join(", ");
  return button(
    slot.name ? String(slot.key) : "help hud",
    { class: `slot ${state}`, title: `${label} (Alt+${slot.key})` },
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
