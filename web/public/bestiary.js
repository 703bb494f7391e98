// The bestiary, with its skill trees.

/** @import { Bestiary, Creature, Family, Slot, TreeNode } from "./types.js" */
import { button, byId, html, redraw } from "./dom.js";
import { on, send } from "./link.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("bestiary"));
/** @type {Bestiary} */
let book = { creatures: [], families: [] };
/** @type {Slot[]} */
let slots = [];
let chosen = "";

/**
 * @param {Family} family
 * @param {TreeNode} node
 */
function control(family, { ability, cost, needs, state }) {
  if (state === "locked")
    return html("span", { class: "faint" }, `Locked: ${cost} insight, after ${needs.join(" and ")}`);
  if (state === "open") {
    return button(
      `learn ${ability}`,
      { class: "primary", disabled: cost > family.insight, "aria-label": `Learn for ${cost} insight: ${ability}` },
      `Learn for ${cost}`,
    );
  }
  const [bound, free] = [slots.find((slot) => slot.name === ability), slots.find((slot) => !slot.name)];
  if (!bound && free) return button(`bind ${free.key} ${ability}`, {}, `Learnt: bind to ${free.key}`);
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
  const family = book.families.find(({ name }) => name === creature.family);
  return [
    html("h3", {}, `${creature.name} (${creature.percent}% known)`),
    html("p", { class: "lore" }, creature.lore),
    html("dl", {}, ...creature.facts.flatMap(([label, fact]) => [html("dt", {}, label), html("dd", {}, fact)])),
    family && html("h3", {}, `Tree of ${family.name}: you have ${family.insight} insight`),
    family && branch(family, undefined),
  ];
}

function draw() {
  const creatures = book.creatures.toSorted((one, other) => other.percent - one.percent);
  const current = creatures.find(({ name }) => name === chosen) ?? creatures.at(0);
  const index = creatures.map((creature) => {
    const attributes = { type: "button", class: "thing", "aria-current": creature === current };
    const choice = html("button", attributes, creature.name, html("small", {}, `${creature.percent}%`));
    choice.addEventListener("click", () => {
      chosen = creature.name;
      draw();
    });
    return html("li", {}, choice);
  });
  const close = html("button", { type: "button" }, "Close");
  close.addEventListener("click", () => dialog.close());
  redraw(
    dialog,
    html("div", { class: "row top" }, html("h2", {}, "Bestiary"), close),
    html("ul", { class: "index" }, ...index),
    html(
      "div",
      { class: "entry", tabindex: 0, role: "region", "aria-label": "Page" },
      ...(current ? page(current) : ["It fills as you meet, fight and kill creatures."]),
    ),
  );
}

on("Mudlark.Bestiary", (given) => {
  book = given;
  if (dialog.open) draw();
});
on("Mudlark.Hud", (given) => {
  const isRebound = given.some((slot, index) => slot.name !== slots[index]?.name);
  slots = given;
  if (dialog.open && isRebound) draw();
});
byId("open-bestiary").addEventListener("click", () => {
  send("bestiary");
  draw();
  dialog.showModal();
});
