// What this game calls things, which commands it has, and what the player carries.

/** @import { Item } from "../types.js" */
import { emit, latest, on } from "./bus.js";

/**
 * The game's word for a thing, by its key in words.toml.
 * @param {string} key
 */
export const word = (key) => latest["Mudlark.Game"]?.words[key] ?? key;

/** @param {string} text */
export const capitalised = (text) => text.replace(/^./, (first) => first.toUpperCase());

export const commands = () => latest["Mudlark.Game"]?.commands ?? [];

export const isFighting = () => latest["Char.Status"]?.position === "fighting";

/** @type {Item[]} */
let pack = [];

/** All that the player carries and wears. */
export const belongings = () => pack;

/**
 * @param {string} location
 * @param {Item[]} items
 */
function keep(location, items) {
  if (location !== "inv") return;
  pack = items;
  emit("pack", null);
}

/** @param {Item} item */
const without = (item) => pack.filter((other) => other.id !== item.id);

on("Char.Items.List", ({ location, items }) => keep(location, items));
on("Char.Items.Add", ({ location, item }) => keep(location, [...pack, item]));
on("Char.Items.Update", ({ location, item }) => keep(location, [...without(item), item]));
on("Char.Items.Remove", ({ location, item }) => keep(location, without(item)));
