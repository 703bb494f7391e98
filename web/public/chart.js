// Draws one storey of an area, and lets it be dragged, zoomed and clicked. It has a few paths however many rooms it has.

/** @import { MapRoom } from "../types.js" */
import { DIRECTIONS } from "./directions.js";
import { patch, svg } from "./dom.js";

/**
 * @typedef {object} Scene
 * @property {Map<number, MapRoom>} rooms
 * @property {number} storey
 * @property {number} current The vnum of the player's room.
 * @property {{ name: string, room: number }[]} companions
 */

export const LANDMARKS = { quest: "!", shop: "$", bank: "B", market: "M", healer: "+" };
/** @type {Record<string, string>} */
const GROUNDS = { field: "green", forest: "green", hills: "green", shallows: "wet", water: "wet", inside: "indoors" };
/** These are the pixels from one room to the next. */
const SMALLEST_STEP = 6;
const LARGEST_STEP = 140;
const STEP_WITH_SIGNS = 26;
const STEP_WITH_NAMES = 64;
/** A pointer that moves further than this is dragging. */
const SLOP_PX = 8;

export class Chart {
  /** The spot in the middle of the picture. */
  centre = { column: 0, row: 0 };
  /** @type {Scene} */
  #scene = { rooms: new Map(), storey: 0, current: 0, companions: [] };
  /** @type {Map<number, { x: number, y: number }>} */
  #pointers = new Map();
  #dragged = 0;
  #frame = 0;
  #size = { width: 0, height: 0 };

  /**
   * @param {HTMLElement} element
   * @param {number} step
   * @param {(room: MapRoom) => void} onPick
   */
  constructor(element, step, onPick) {
    this.element = element;
    this.step = step;
    new ResizeObserver(() => this.redraw()).observe(element);
    element.addEventListener("pointerdown", (event) => {
      if (this.#pointers.size === 0) this.#dragged = 0;
      this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
    element.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15);
    });
    element.addEventListener("click", (event) => {
      const room = this.#roomAt(event);
      if (room && this.#dragged <= SLOP_PX) onPick(room);
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.redraw();
  }

  /** @param {number} factor */
  zoom(factor) {
    this.step = Math.max(SMALLEST_STEP, Math.min(LARGEST_STEP, this.step * factor));
    this.redraw();
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  drag(right, down) {
    this.centre = { column: this.centre.column - right / this.step, row: this.centre.row - down / this.step };
    this.redraw();
  }

  redraw() {
    if (this.#frame) return;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) {
      const room = this.#roomAt(event);
      this.element.title = room ? `${room.name}: click to walk there` : "";
      this.element.classList.toggle("over-room", Boolean(room));
      return;
    }
    const to = { x: event.clientX, y: event.clientY };
    const other = [...this.#pointers.values()].find((pointer) => pointer !== from);
    this.#pointers.set(event.pointerId, to);
    this.#dragged += Math.hypot(to.x - from.x, to.y - from.y);
    if (!other) return this.drag(to.x - from.x, to.y - from.y);
    const spread = (/** @type {{ x: number, y: number }} */ { x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
    this.zoom(spread(to) / spread(from));
  }

  /** @param {MouseEvent} event */
  #roomAt({ clientX, clientY }) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    const column = Math.round(this.centre.column + (clientX - left - width / 2) / this.step);
    const row = Math.round(this.centre.row + (clientY - top - height / 2) / this.step);
    const { rooms, storey } = this.#scene;
    return [...rooms.values()].find(({ spot }) => spot[0] === storey && spot[1] === column && spot[2] === row);
  }

  /** @param {MapRoom} room */
  #pointOf({ spot: [, column, row] }) {
    const x = this.#size.width / 2 + (column - this.centre.column) * this.step;
    const y = this.#size.height / 2 + (row - this.centre.row) * this.step;
    return { x: Math.round(x), y: Math.round(y) };
  }

  /** Half of the side of a room's box. */
  get #half() {
    return Math.round(Math.min(this.step * 0.3, 14));
  }

  #draw() {
    const width = this.element.clientWidth;
    const height = this.element.clientHeight;
    if (width === 0) return;
    this.#size = { width, height };
    const { rooms, storey, current } = this.#scene;
    const margin = 2 * this.step;
    const inSight = [...rooms.values()].filter((room) => {
      const { x, y } = this.#pointOf(room);
      return room.spot[0] === storey && x > -margin && x < width + margin && y > -margin && y < height + margin;
    });

    /** @type {Record<string, string[]>} */
    const paths = {
      ways: [],
      untaken: [],
      leaving: [],
      doors: [],
      plain: [],
      green: [],
      wet: [],
      indoors: [],
      you: [],
    };
    const side = 2 * this.#half;
    for (const room of inSight) {
      const { x, y } = this.#pointOf(room);
      const kind = room.num === current ? "you" : (GROUNDS[room.terrain] ?? "plain");
      paths[kind].push(`M${x - this.#half} ${y - this.#half}h${side}v${side}h${-side}z`);
      this.#addExits(room, paths);
    }
    const label = `A map of ${inSight.length} rooms that you have seen. The Map window lists them by name.`;
    const picture = svg(
      "svg",
      { width, height, role: "img", "aria-label": label },
      ...Object.entries(paths).map(([kind, strokes]) => svg("path", { class: kind, d: strokes.join("") })),
      ...(this.step >= STEP_WITH_SIGNS ? inSight.flatMap((room) => this.#signs(room)) : []),
      ...(this.step >= STEP_WITH_NAMES ? inSight.flatMap((room) => this.#name(room)) : []),
      ...this.#companions(),
    );
    patch(this.element, picture);
  }

  /**
   * @param {MapRoom} room
   * @param {Record<string, string[]>} paths
   */
  #addExits(room, paths) {
    const { x, y } = this.#pointOf(room);
    for (const exit of room.exits) {
      const { east = 0, south = 0 } = DIRECTIONS.find(({ short }) => short === exit.direction) ?? {};
      if (east === 0 && south === 0) continue;
      const beyond = this.#scene.rooms.get(exit.to);
      const middle = { x: x + (east * this.step) / 2, y: y + (south * this.step) / 2 };
      if (beyond?.spot[0] === room.spot[0]) {
        const end = this.#pointOf(beyond);
        paths.ways.push(`M${x} ${y}L${middle.x} ${middle.y}L${(x + end.x) / 2} ${(y + end.y) / 2}L${end.x} ${end.y}`);
      } else {
        paths[exit.leaves_area ? "leaving" : "untaken"].push(
          `M${x} ${y}l${east * this.step * 0.6} ${south * this.step * 0.6}`,
        );
      }
      const across = this.#half * 0.6;
      if (exit.has_door) {
        paths.doors.push(
          `M${middle.x + south * across} ${middle.y - east * across}l${-2 * south * across} ${2 * east * across}`,
        );
      }
    }
  }

  /** @param {MapRoom} room */
  #signs(room) {
    const { x, y } = this.#pointOf(room);
    const has = (/** @type {string} */ way) => room.exits.some(({ direction }) => direction === way);
    const marks = room.marks.slice(0, 2).map((mark) => LANDMARKS[mark]);
    const beside = x + this.#half + 5;
    return [
      marks.length > 0 &&
        svg("text", { x, y: y + 4, class: room.num === this.#scene.current ? "mark on-you" : "mark" }, marks.join("")),
      has("u") && svg("text", { x: beside, y: y - 5, class: "stair" }, "▲"),
      has("d") && svg("text", { x: beside, y: y + 12, class: "stair" }, "▼"),
    ];
  }

  /** @param {MapRoom} room */
  #name(room) {
    const { x, y } = this.#pointOf(room);
    const widest = Math.floor(this.step / 6.5);
    const lines = [""];
    for (const word of room.name.replace(/^(The|An?) /, "").split(" ")) {
      const joined = `${lines.at(-1)} ${word}`.trim();
      if (joined.length <= widest || !lines.at(-1)) lines[lines.length - 1] = joined;
      else lines.push(word);
    }
    if (lines.length > 2) lines.splice(1, Infinity, `${lines[1]}…`);
    return lines.map((line, index) => svg("text", { x, y: y + this.#half + 12 + 11 * index, class: "name" }, line));
  }

  #companions() {
    const { rooms, storey, companions } = this.#scene;
    return [...Map.groupBy(companions, ({ room }) => rooms.get(room))].flatMap(([room, together]) => {
      if (room?.spot[0] !== storey) return [];
      const { x, y } = this.#pointOf(room);
      const sign = together.length > 1 ? String(together.length) : together[0].name[0];
      return [
        svg("circle", { cx: x - this.#half, cy: y - this.#half, r: 8, class: "companion" }),
        svg("text", { x: x - this.#half, y: y - this.#half + 4, class: "mark on-you" }, sign),
      ];
    });
  }
}
