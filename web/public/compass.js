// The compass. Each direction has its place, whether or not there is a way there.

import { actionButton } from "./actions.js";
import { latest, on } from "./bus.js";
import { DIRECTIONS } from "./directions.js";
import { button, byId, html, patch } from "./dom.js";

const ROWS = [
  ["nw", "n", "ne", "u"],
  ["w", "look", "e", "room"],
  ["sw", "s", "se", "d"],
];
/** @type {Record<string, string>} */
const LABELS = { u: "Up", d: "Down" };

/** @param {string} place */
function control(place) {
  const here = latest["Page.Here"];
  if (place === "room") return button({ "data-key": place, "data-subject": "room", class: "middle" }, "Room");
  const direction = DIRECTIONS.find(({ short }) => short === place);
  if (!direction) {
    const action = here?.is_running ? { label: "Stop", command: "stop" } : { label: "Look", command: "look" };
    return actionButton(action, "", { "data-key": place, class: "middle" });
  }
  const { name } = direction;
  const way = here?.exits.find((exit) => exit.direction === name);
  const attributes = {
    "data-key": place,
    "data-subject": way ? name : false,
    "data-repeats": true,
    class: way ? (way.is_shut ? "way shut" : "way") : false,
    title: way?.is_shut ? `${name}, behind a shut door` : name,
    "aria-label": way?.is_shut ? `${name}, shut` : name,
    // In the dark any way may be tried.
    "aria-disabled": !way && !here?.is_dark,
  };
  const label = html("span", { "data-point": LABELS[place] ?? place.toUpperCase() });
  return actionButton(way?.action ?? { label: name, command: name }, "", attributes, label);
}

on("Page.Here", () => patch(byId("compass"), ...ROWS.flat().map(control)));
