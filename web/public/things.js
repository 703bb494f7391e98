// What is in the room, and what the player has.

/** @import { Item } from "./types.js" */
import { button, byId, html, redraw } from "./dom.js";
import { emit, on } from "./link.js";

/** @type {{ inv: Item[], room: Item[] }} */
export const items = { inv: [], room: [] };

/** @param {Item} item */
export const isInUse = (item) => /[lw]/.test(item.attrib);

/**
 * What a click does, and its label.
 * @param {Item} item
 */
function deed({ id, attrib }) {
  if (attrib.includes("m")) return [`consider #${id}`, "consider"];
  if (attrib.includes("d")) return [`get all #${id}`, "loot"];
  if (attrib.includes("t")) return [`get #${id}`, "get"];
  if (attrib.includes("W") && items.inv.some((own) => own.id === id)) return [`wear #${id}`, "wear"];
  return [`examine #${id}`, attrib.includes("l") ? "wielded" : attrib.includes("w") ? "worn" : "look"];
}

/** @param {Item} item */
function row(item) {
  const [command, label] = deed(item);
  const style = item.pooled ? "pooled" : item.attrib.includes("m") ? "creature" : "";
  const name = html("span", { class: style }, item.name, item.pooled && " (pooled)");
  const shown = `${command.split(" #")[0]} ${item.name}`;
  const control = button(command, { class: "thing", "data-shown": shown }, name, html("small", {}, label));
  return html("li", {}, draggable(control, item));
}

/**
 * @param {HTMLElement} element
 * @param {Item} item
 */
export function draggable(element, item) {
  element.draggable = true;
  element.addEventListener("dragstart", (event) => event.dataTransfer?.setData("text/plain", item.id));
  return element;
}

/**
 * @param {"inv" | "room"} location
 * @param {Item[]} list
 */
function set(location, list) {
  items[location] = list;
  const [panel, title] = location === "inv" ? ["pack", "Your things"] : ["here", "Here"];
  redraw(byId(panel), ...(list.length > 0 ? [html("h2", {}, title), html("ul", {}, ...list.map(row))] : []));
  emit("items", null);
}

on("Char.Items.List", ({ location, items: list }) => set(location, list));
on("Char.Items.Add", ({ location, item }) => set(location, [item, ...items[location]]));
on("Char.Items.Update", ({ location, item }) =>
  set(
    location,
    items[location].map((old) => (old.id === item.id ? item : old)),
  ),
);
on("Char.Items.Remove", ({ location, item }) =>
  set(
    location,
    items[location].filter((old) => old.id !== item.id),
  ),
);
