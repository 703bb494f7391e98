// The log: real text, in a live region. It is kept over a reload, in chunks so that saving it costs little.

/** @import { LogEntry } from "./lines.js" */
import { emit, on } from "./bus.js";
import { byId, html } from "./dom.js";
import { isFighting } from "./game.js";
import { entryNode } from "./lines.js";
import { post } from "./link.js";
import { partsOf } from "./mentions.js";
import { seenSoFar } from "./session.js";
import * as store from "./store.js";

const CHUNK_LENGTH = 250;
/** With the one that is being filled, these hold 5,000 entries and more. */
const FULL_CHUNKS = 20;
const SAVE_EVERY_MS = 1000;
const WIDEST = 100;
/** A line that starts so may have a secret in it by mistake. */
const SECRET = /^\s*(pass|claim)/i;
const log = byId("log");

/** @type {number} */
let chunkNumber = store.load("chunk") ?? 0;
/** @type {LogEntry[]} */
let entries = [];
let chunk = html("div", { class: "chunk" });
let isUnsaved = false;
let wasGap = false;
/** Whether the player is reading the end, and not something above. */
let follows = true;
let scrolledTo = 0;
let scrolledHeight = 0;
let reportedWidth = 0;
let frame = 0;
/**
 * The line that asked for a page of help, which is read from its top.
 * @type {?Element}
 */
let pageTop = null;

function follow() {
  frame = 0;
  if (!follows) return;
  log.scrollTop = log.scrollHeight;
  const above = pageTop ? log.getBoundingClientRect().top - pageTop.getBoundingClientRect().top : 0;
  if (above > 0 && !isFighting()) {
    log.scrollTop -= above;
    follows = false;
  }
  scrolledTo = log.scrollTop;
  scrolledHeight = log.scrollHeight;
}

function saveLog() {
  if (!isUnsaved) return;
  isUnsaved = false;
  // Where the browser has no room, the oldest text makes way.
  let oldest = chunkNumber - FULL_CHUNKS;
  while (!store.save(`log.${chunkNumber}`, entries) && oldest < chunkNumber) store.save(`log.${oldest++}`, undefined);
  store.save("chunk", chunkNumber);
  store.save("seen", seenSoFar());
}

function startChunk() {
  saveLog();
  chunkNumber += 1;
  store.save(`log.${chunkNumber - FULL_CHUNKS - 1}`, undefined);
  entries = [];
  chunk = html("div", { class: "chunk" });
  log.append(chunk);
  if (log.childElementCount > FULL_CHUNKS + 1) log.firstElementChild?.remove();
}

/** @param {LogEntry} entry */
function append(entry, mayBeKept = true) {
  const isGap = "parts" in entry && entry.parts.length === 0;
  if (isGap && wasGap) return;
  wasGap = isGap;
  if (chunk.childElementCount >= CHUNK_LENGTH) startChunk();
  chunk.append(entryNode(entry));
  if (mayBeKept) entries.push(entry);
  isUnsaved = true;
  frame ||= requestAnimationFrame(follow);
}

function restore() {
  for (let number = chunkNumber - FULL_CHUNKS; number <= chunkNumber; number++) {
    entries = store.load(`log.${number}`) ?? [];
    if (entries.length === 0 && number < chunkNumber) continue;
    chunk = html("div", { class: "chunk" }, ...entries.map(entryNode));
    log.append(chunk);
  }
}

/** The game wraps what it must to the width that it is told. */
function reportWidth() {
  if (log.clientWidth === 0) return;
  const probe = html("span", { "aria-hidden": true }, "0".repeat(10));
  log.append(probe);
  const characterWidth = probe.getBoundingClientRect().width / 10;
  probe.remove();
  const columns = (log.clientWidth - 2 * parseFloat(getComputedStyle(log).paddingLeft)) / characterWidth;
  post({ columns: Math.max(20, Math.min(WIDEST, Math.floor(columns) - 1)) });
}

/** The words lately seen, newest first, for completion. */
export function recentWords() {
  const chunks = [...log.children].slice(-2);
  const lines = chunks.flatMap((each) => [...each.children]).slice(-60);
  return lines.reverse().flatMap((line) => line.textContent?.toLowerCase().match(/[a-z]{3,}/g) ?? []);
}

on("shown", (output) => {
  if (output.kind === "table") {
    return append({ kind: "table", headings: output.headings, rows: output.rows.map((row) => row.map(partsOf)) });
  }
  const isPlain = !output.form;
  const parts = isPlain ? partsOf(output.spans) : output.spans.map(([style, text]) => ({ style, text }));
  append({ kind: output.form ?? "line", parts }, output.form !== "secret");
  const commands = output.spans.flatMap(([style, , command]) => (style === "command" && command ? [command] : []));
  if (commands.length > 0) emit("suggested", commands);
});
on("sent", (line) => {
  follows = true;
  append({ kind: "typed", parts: [{ style: "plain", text: `› ${line}` }] }, !SECRET.test(line));
  pageTop = /^help\b/.test(line) ? chunk.lastElementChild : null;
});
on("notice", (text) => {
  follows = true;
  append({ kind: "line", parts: [{ style: "bad", text }] }, false);
});
on("unsent", ({ shown }) => emit("notice", `The link was lost before the game confirmed this: ${shown}`));
// Nobody must miss the start of a fight for reading something above.
let wasFighting = false;
on("Char.Status", () => {
  if (isFighting() && !wasFighting) follows = true;
  wasFighting = isFighting();
});
on("opened", () => post({ columns: Math.min(WIDEST, Math.floor(innerWidth / 9)) }));
on("entered", reportWidth);
on("closed", saveLog);

log.addEventListener("scroll", () => {
  // The browser scrolls by itself when the text is laid out anew, as when a phone is turned.
  const isResized = log.scrollHeight < scrolledHeight || log.clientWidth !== reportedWidth;
  scrolledHeight = log.scrollHeight;
  if (log.scrollTop < scrolledTo && !isResized) follows = false;
  if (log.scrollHeight - log.scrollTop - log.clientHeight < 30 && !follows) {
    follows = true;
    pageTop = null;
  }
  scrolledTo = log.scrollTop;
});
new ResizeObserver(() => {
  if (log.clientWidth !== reportedWidth) reportWidth();
  reportedWidth = log.clientWidth;
  follow();
}).observe(log);
setInterval(saveLog, SAVE_EVERY_MS);
addEventListener("pagehide", saveLog);
document.addEventListener("visibilitychange", saveLog);
restore();
