// The bestiary, with its skill trees.

/** @import { Creature, Family, Node } from "../types.js" */
import { actionButton, sendCommand } from "./actions.js";
import { latest, onAny } from "./bus.js";
import { button, byId, html } from "./dom.js";
import { defineWindow, refreshWindow } from "./windows.js";

let chosen = "";

const book = () => latest["Mudlark.Bestiary"] ?? { creatures: [], families: [] };

/**
 * @param {Family} family
 * @param {Node} node
 */
function control(family, { ability, cost, needs, state }) {
  if (state === "locked")
    return html("span", { class: "faint" }, `Locked: ${cost} insight, after ${needs.join(" and ")}`);
  if (state === "open") {
    const learn = { label: `Learn for ${cost}`, command: `learn ${ability}` };
    return actionButton(learn, ability, { class: "primary", disabled: cost > family.insight });
  }
  const slots = latest["Mudlark.Hud"] ?? [];
  const bound = slots.find((slot) => slot.name === ability);
  const free = slots.find((slot) => !slot.name);
  if (!bound && free) return actionButton({ label: "Put on the bar", command: `bind ${free.key} ${ability}` }, ability);
  return html("span", { class: "good" }, bound ? `Learnt, on key ${bound.key}` : "Learnt");
}

/**
 * Each node hangs under the first that it needs.
 * @param {Family} family
 * @param {string | undefined} parent
 * @returns {HTMLElement | false}
 */
function branch(family, parent) {
  const nodes = family.tree
    .filter((node) => node.needs[0] === parent)
    .map((node) => {
      const words = html("span", {}, html("strong", {}, node.ability), html("small", {}, node.about));
      return html(
        "li",
        {},
        html("div", { class: `node ${node.state}` }, words, control(family, node)),
        branch(family, node.ability),
      );
    });
  return nodes.length > 0 && html("ul", { class: parent === undefined && "tree" }, ...nodes);
}

/** @param {Creature} creature */
function page(creature) {
  const family = book().families.find(({ name }) => name === creature.family);
  return [
    html("h3", {}, `${creature.name} (${creature.percent}% known)`),
    html("p", { class: "lore" }, creature.lore),
    html("dl", {}, ...creature.facts.flatMap(([label, fact]) => [html("dt", {}, label), html("dd", {}, fact)])),
    family && html("h3", {}, `Tree of ${family.name}: you have ${family.insight} insight`),
    family && branch(family, undefined),
  ];
}

function draw() {
  const creatures = book().creatures.toSorted((one, other) => other.percent - one.percent);
  const current = creatures.find(({ name }) => name === chosen) ?? creatures.at(0);
  const index = creatures.map((creature) => {
    const attributes = { class: "thing", "data-creature": creature.name, "aria-current": creature === current };
    return html("li", {}, button(attributes, creature.name, html("small", {}, ` ${creature.percent}%`)));
  });
  const entry = html(
    "div",
    { class: "scroller entry", tabindex: 0, role: "group", "aria-label": "Page" },
    ...(current ? page(current) : ["It fills as you meet, fight and kill creatures."]),
  );
  return { title: "Bestiary", body: [html("ul", { class: "index" }, ...index), entry] };
}

defineWindow("bestiary", { draw });
onAny(["Mudlark.Bestiary", "Mudlark.Hud"], () => refreshWindow("bestiary"));

// The game sends the book with the command's answer.
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-window=bestiary][aria-pressed=false]"))
    sendCommand("bestiary");
});

byId("window-body").addEventListener("click", ({ target }) => {
  const name = target instanceof Element && target.closest("[data-creature]")?.getAttribute("data-creature");
  if (!name) return;
  chosen = name;
  refreshWindow("bestiary");
});
