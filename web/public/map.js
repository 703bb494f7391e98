// The character's own map: small beside the log, and large in a window with names, a legend and a list of places.

/** @import { MapRoom } from "../types.js" */
import { sendCommand } from "./actions.js";
import { latest, on } from "./bus.js";
import { Chart, LANDMARKS } from "./chart.js";
import { button, byId, html } from "./dom.js";
import { post } from "./link.js";
import { defineWindow, refreshWindow, shownWindow } from "./windows.js";

const ARROW_KEYS = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] };
const LEGEND = [
  ["you", "■", "you"],
  ["companion", "●", "your party"],
  ...Object.entries(LANDMARKS).map(([name, sign]) => ["mark", sign, name === "quest" ? "quest giver" : name]),
  ["stair", "▲▼", "stairs"],
  ["doors", "┃", "door"],
  ["untaken", "┅", "way not taken"],
  ["leaving", "━", "to another area"],
];

/**
 * The known rooms of each area that has been fetched.
 * @type {Map<number, Map<number, MapRoom>>}
 */
const areas = new Map();
/** What the window shows. It follows the player whenever they move. */
let view = { area: -1, storey: 0 };
let lastRoom = -1;
let lastArea = -1;

const board = html("div", { class: "chart", tabindex: 0, role: "group", "aria-label": "The map. Arrow keys move it." });
const small = new Chart(byId("minimap"), 42, walkTo);
const large = new Chart(board, 84, walkTo);

/** @param {MapRoom} room */
function walkTo({ num, name }) {
  const here = latest["Page.Here"];
  const walk = latest["Page.Map"]?.walk;
  if (!walk || num === here?.room.num) return;
  if (here?.is_running) sendCommand("stop");
  sendCommand(`${walk} ${num}`, `${walk} ${name}`);
}

/** @param {number} area */
function roomsOf(area) {
  const rooms = areas.get(area) ?? new Map();
  areas.set(area, rooms);
  return rooms;
}

/**
 * @param {Chart} chart
 * @param {MapRoom | undefined} room
 */
function centreOn(chart, room) {
  if (room) chart.centre = { column: room.spot[1], row: room.spot[2] };
}

function followPlayer() {
  const here = latest["Page.Here"];
  if (!here) return;
  view = { area: here.area, storey: here.room.spot[0] };
  centreOn(small, here.room);
  centreOn(large, here.room);
}

function show() {
  const here = latest["Page.Here"];
  if (!here) return;
  const people = { current: here.room.num, companions: here.companions };
  small.show({ rooms: roomsOf(here.area), storey: here.room.spot[0], ...people });
  large.show({ rooms: roomsOf(view.area), storey: view.storey, ...people });
}

on("Page.Here", (here) => {
  if (here.area !== lastArea) post({ map: here.area });
  lastArea = here.area;
  if (!here.is_dark) roomsOf(here.area).set(here.room.num, here.room);
  if (here.room.num !== lastRoom) {
    followPlayer();
    refreshWindow("map");
  }
  lastRoom = here.room.num;
  show();
});

on("Page.Map", ({ area, rooms, areas: known }) => {
  // A floor of a dungeon is never seen again once it has been left.
  for (const id of areas.keys()) {
    if (id !== lastArea && !known.some((each) => each.id === id)) areas.delete(id);
  }
  areas.set(area, new Map(rooms.map((room) => [room.num, room])));
  if (area === view.area && area !== lastArea) showStorey(rooms.at(0)?.spot[0] ?? 0);
  show();
  refreshWindow("map");
});

on("opened", () => (lastArea = -1));

on("window", () => {
  if (shownWindow() !== "map") return;
  followPlayer();
  if (lastArea >= 0) post({ map: lastArea });
});

const storeys = () => [...new Set([...roomsOf(view.area).values()].map(({ spot }) => spot[0]))].sort((a, b) => a - b);

/** @param {number | undefined} storey */
function showStorey(storey) {
  if (storey === undefined) return;
  view.storey = storey;
  const away = (/** @type {MapRoom} */ { spot }) =>
    Math.hypot(spot[1] - large.centre.column, spot[2] - large.centre.row);
  const rooms = [...roomsOf(view.area).values()].filter(({ spot }) => spot[0] === storey);
  centreOn(large, rooms.sort((one, other) => away(one) - away(other)).at(0));
}

/** @type {Record<string, () => void>} */
const TOOLS = {
  "Zoom in": () => large.zoom(1.4),
  "Zoom out": () => large.zoom(1 / 1.4),
  "Floor above": () => showStorey(storeys().find((storey) => storey > view.storey)),
  "Floor below": () => showStorey(storeys().findLast((storey) => storey < view.storey)),
  "Find me": followPlayer,
};

/** The rooms with something in them come first. The list is filled only when it is about to be used. */
function places() {
  const rooms = [...roomsOf(view.area).values()];
  rooms.sort(
    (one, other) => Math.sign(other.marks.length) - Math.sign(one.marks.length) || one.name.localeCompare(other.name),
  );
  return rooms.map(
    ({ num, name, marks }) => new Option(marks.length > 0 ? `${name} (${marks.join(", ")})` : name, String(num)),
  );
}

function draw() {
  const all = storeys();
  /** @type {(name: string, sign: string, isUseless?: boolean) => HTMLElement} */
  const tool = (name, sign, isUseless = false) =>
    button({ "data-tool": name, "data-repeats": true, "aria-label": name, title: name, disabled: isUseless }, sign);
  const known = latest["Page.Map"]?.areas ?? [];
  const options = known.map(({ id, name }) => html("option", { value: id, "data-key": id }, name));
  const tools = html(
    "div",
    { class: "row tools" },
    html("select", { id: "map-area", "aria-label": "Area" }, ...options),
    html("select", { id: "map-place", "aria-label": "Place" }, html("option", { value: "" }, "Choose a place")),
    button({ id: "map-walk" }, "Walk"),
    tool("Zoom in", "+"),
    tool("Zoom out", "−"),
    tool("Floor above", "▲", !all.some((storey) => storey > view.storey)),
    tool("Floor below", "▼", !all.some((storey) => storey < view.storey)),
    tool("Find me", "Find me"),
  );
  const keys = LEGEND.map(([kind, sign, meaning]) => html("li", {}, html("b", { class: kind }, sign), ` ${meaning}`));
  const floor = all.length > 1 ? `, floor ${all.indexOf(view.storey) + 1} of ${all.length}` : "";
  return {
    title: `${known.find(({ id }) => id === view.area)?.name ?? "Map"}${floor}`,
    body: [html("ul", { class: "legend", "aria-label": "Legend" }, ...keys), tools],
  };
}

const select = (/** @type {string} */ id) => /** @type {HTMLSelectElement} */ (byId(id));

defineWindow("map", {
  draw,
  // The chart draws itself, so it is no part of what the window patches.
  drawn() {
    if (!board.isConnected) byId("window-body").before(board);
    select("map-area").value = String(view.area);
    show();
  },
});
on("window", () => shownWindow() === "map" || board.remove());

const body = byId("window-body");
body.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  const room = target.id === "map-walk" && roomsOf(view.area).get(Number(select("map-place").value || NaN));
  if (room) walkTo(room);
  else if (target.id === "map-walk") select("map-place").focus();
  if (!target.dataset.tool) return;
  TOOLS[target.dataset.tool]();
  refreshWindow("map");
});
for (const name of ["focusin", "pointerdown"]) {
  body.addEventListener(name, ({ target }) => {
    if (target === byId("map-place") && select("map-place").length === 1) select("map-place").append(...places());
  });
}
body.addEventListener("change", ({ target }) => {
  if (target !== byId("map-area")) return;
  view.area = Number(select("map-area").value);
  if (view.area === lastArea) followPlayer();
  post({ map: view.area });
});
board.addEventListener("keydown", (event) => {
  const [right, down] = Object.entries(ARROW_KEYS).find(([key]) => key === event.key)?.[1] ?? [0, 0];
  if (right || down) event.preventDefault();
  large.drag(right, down);
});
