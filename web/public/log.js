// The log: real text, in a live region.

import { byId, html } from "./dom.js";
import { on, post } from "./link.js";

const MOST_LINES = 2000;
const WIDEST = 100;
const log = byId("log");
/** Whether the player is reading the end, and not something above. */
let follows = true;
let scrolledTo = 0;

function follow() {
  if (!follows) return;
  log.scrollTop = log.scrollHeight;
  scrolledTo = log.scrollTop;
}

/** @param {HTMLElement} line */
function append(line) {
  log.append(line);
  if (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
  requestAnimationFrame(follow);
}

/** @param {[string, string]} span */
function styled([style, text]) {
  if (!style.startsWith("#")) return html("span", { class: style }, text);
  const span = html("span", {}, text);
  // A builder's colour is moved towards white, or on a light page towards black, so that it stays readable.
  span.style.color = `color-mix(in srgb, ${style} 60%, var(--strong))`;
  return span;
}

/** Tables are laid out by the server, to the width that it is told. */
export function reportWidth() {
  const probe = html("span", { "aria-hidden": true }, "0".repeat(10));
  log.append(probe);
  const columns =
    (log.clientWidth - 2 * parseFloat(getComputedStyle(log).paddingLeft)) / (probe.getBoundingClientRect().width / 10);
  probe.remove();
  post({ columns: Math.max(20, Math.min(WIDEST, Math.floor(columns) - 1)) });
}

/** The words lately seen, newest first, for completion. */
export function recentWords() {
  const lines = [...log.children].slice(-60).reverse();
  return lines.flatMap((line) => line.textContent?.toLowerCase().match(/[a-z]{3,}/g) ?? []);
}

on("line", (spans) => append(html("div", { class: spans.length === 0 && "gap" }, ...spans.map(styled))));
on("sent", (line) => {
  follows = true;
  append(html("div", { class: "typed", "aria-hidden": true }, `› ${line}`));
});
log.addEventListener("scroll", () => {
  if (log.scrollTop < scrolledTo) follows = false;
  if (log.scrollHeight - log.scrollTop - log.clientHeight < 30) follows = true;
  scrolledTo = log.scrollTop;
});
new ResizeObserver(() => {
  reportWidth();
  follow();
}).observe(log);
