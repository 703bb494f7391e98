// The pictures of abilities, as strokes on a square of 24.

import { svg } from "./dom.js";

/** @type {Record<string, string>} */
const STROKES = {
  fire: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-4 3-7 1 2 2 3 3 3 1-3 0-6 1-9zM12 21c-4-2-2-5 0-7 2 2 4 5 0 7",
  water: "M12 2c3 5 7 8 7 13a7 7 0 0 1-14 0c0-5 4-8 7-13zM8 15q2-2 4 0t4 0",
  earth: "M2 20 9 6l4 7 3-4 6 11zM7 10l2 2 2-2M13 13l-2 7",
  wind: "M2 9h11a3 3 0 1 0-3-3M2 13h17a3 3 0 1 1-3 3M4 17h6a2 2 0 1 1-2 2",
  holy: "M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M5 19l2-2M17 7l2-2",
  dark: "M13 3a9 9 0 1 0 8 11 7 7 0 0 1-8-11zM18 4v4M16 6h4",
  bolt: "M14 2 5 14h6l-1 8 9-12h-6z",
  drain: "M12 15C4 10 5 3 9 3q2 0 3 2 1-2 3-2c4 0 5 7-3 12zM12 18v4M8 16v3M16 16v3",
  bite: "M3 5q9-3 18 0l-3 7-3-5-3 4-3-4-3 5zM4 19l3-4 2 3 3-3 3 3 2-3 3 4q-8 3-16 0z",
  strike: "M21 3v4L10 18l-4-4L17 3zM4 12l8 8M7 17l-4 4",
  stab: "M12 22 9 15V9h6v6zM6 9h12M12 9V3M10 3h4M12 12v4",
  stun: "M12 4l2 5 6-3-3 6 5 3h-6l1 6-5-4-5 4 1-6H2l5-3-3-6 6 3z",
  shout: "M3 10v4h4l7 5V5l-7 5zM17 9q2 3 0 6M20 6q4 6 0 12",
  heal: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  cure: "M9 2h6M10 2v6L4 19q0 3 3 3h10q3 0 3-3L14 8V2M7 15h10",
  curse: "M5 11a7 8 0 0 1 14 0q0 4-3 5v5H8v-5q-3-1-3-5zM9 11v1M15 11v1M12 18v3",
  stealth: "M2 9q5-4 10 0 5-4 10 0 0 7-5 7-3 0-5-2-2 2-5 2-5 0-5-7zM6 11l3 1M18 11l-3 1",
  stance: "M10 4a2 2 0 1 0 4 0 2 2 0 1 0-4 0M12 8v6l-5 3v5M12 14l5 3v5M5 7l2 3h10l2-3",
  ward: "M12 2l8 3v6q0 8-8 11-8-3-8-11V5zM12 6v12",
  summon: "M7 18q1-6 5-6t5 6q0 3-5 2-5 1-5-2zM4 9v3M9 4v4M15 4v4M20 9v3",
  travel: "M5 22V10a7 8 0 0 1 14 0v12M2 22h20M8 14h7M12 11l3 3-3 3",
  sight: "M2 12q10-13 20 0-10 13-20 0zM9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  key: "M3 8a5 5 0 1 0 10 0A5 5 0 1 0 3 8M12 12l9 9M16 16l-2 3M19 19l-2 3",
  magic: "M10 5q1 7 8 8-7 1-8 8-1-7-8-8 7-1 8-8zM19 2v6M16 5h6",
  passive: "M12 12c-3-6-10-5-10 0s7 6 10 0 10-5 10 0-7 6-10 0z",
};

/**
 * A game's own element has no picture here, and gets that of any other attack.
 * @param {string} name
 */
export function icon(name) {
  const known = Object.hasOwn(STROKES, name) ? name : "bolt";
  return svg(
    "svg",
    { class: `icon ${known}`, viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: STROKES[known] }),
  );
}
