// A map that grows as the player walks.

/** @import { Room } from "./types.js" */
import { button, byId, redraw, svg } from "./dom.js";
import { on } from "./link.js";

const STEP = 36;
const SIZE = 20;
/** @type {Record<string, [name: string, east: number, south: number]>} */
const WAYS = {
  n: ["north", 0, -1],
  e: ["east", 1, 0],
  s: ["south", 0, 1],
  w: ["west", -1, 0],
  u: ["up", 0, 0],
  d: ["down", 0, 0],
  ne: ["northeast", 1, -1],
  nw: ["northwest", -1, -1],
  se: ["southeast", 1, 1],
  sw: ["southwest", -1, 1],
};
/** @type {Map<number, Room>} */
const visited = new Map();

/** @param {Room} room */
function place(room) {
  const [area, east, north, up] = room.coords.split(",").map(Number);
  return { plane: `${area},${up}`, x: east * STEP, y: -north * STEP };
}

/** @param {Room} here */
function draw(here) {
  const centre = place(here);
  const isNear = (/** @type {Room} */ room) =>
    place(room).plane === centre.plane && Math.hypot(place(room).x - centre.x, place(room).y - centre.y) < 9 * STEP;
  const rooms = [...visited.values()].filter(isNear);
  const lines = rooms.flatMap((room) =>
    Object.entries(room.exits).map(([way, to]) => {
      const [{ x, y }, [, east, south], known] = [place(room), WAYS[way], rooms.find((other) => other.num === to)];
      // A way that has not been taken yet is a stub.
      const end = known ? place(known) : { x: x + east * STEP * 0.55, y: y + south * STEP * 0.55 };
      return svg("line", { x1: x, y1: y, x2: end.x, y2: end.y });
    }),
  );
  const boxes = rooms.flatMap((room) => {
    const { x, y } = place(room);
    const box = {
      x: x - SIZE / 2,
      y: y - SIZE / 2,
      width: SIZE,
      height: SIZE,
      rx: 4,
      class: room === here ? "current" : room.environment,
    };
    const stairs = ("u" in room.exits ? "▲" : "") + ("d" in room.exits ? "▼" : "");
    return [svg("rect", box, svg("title", {}, room.name)), svg("text", { x, y: y + 3.5 }, stairs)];
  });
  const label = `Map of the ${rooms.length} rooms that you have seen nearby. The command 'map' tells it in words.`;
  return svg(
    "svg",
    { viewBox: `${centre.x - 150} ${centre.y - 96} 300 192`, role: "img", "aria-label": label },
    ...lines,
    ...boxes,
  );
}

on("Room.Info", (room) => {
  visited.set(room.num, room);
  byId("place").textContent = room.floor > 0 ? `${room.name} (floor ${room.floor})` : room.name;
  redraw(byId("map"), draw(room));
  const ways = Object.entries(WAYS).filter(([way]) => way in room.exits);
  redraw(byId("exits"), ...ways.map(([, [name]]) => button(name, {}, name)));
});
