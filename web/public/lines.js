// Draws one entry of the log: a line, a drawing or a table.

/** @import { Part } from "./mentions.js" */
import { html } from "./dom.js";

/** @typedef {{ kind: string, parts: Part[] } | { kind: "table", headings: string[], rows: Part[][][] }} LogEntry */

/** A term and its meaning, in columns, as help pages have them. */
const TERM = /^ {2,}\S(?:.{0,26}?\S)? {2,}(?=\S)/;
/** A table with more columns than this, or than a label and a value, becomes a list of cards on a narrow screen. */
const MOST_NARROW_COLUMNS = 3;

/** @param {Part} part */
function partNode({ style, text, command, subject, name }) {
  const node = html("span", { class: !style.startsWith("#") && style }, text);
  // A builder's colour is moved towards white, or on a light page towards black, so that it stays readable.
  if (style.startsWith("#")) node.style.color = `color-mix(in srgb, ${style} 60%, var(--strong))`;
  if (command === undefined && subject === undefined) return style === "plain" ? text : node;
  // Thousands of stops would trap the keyboard, which has the same choices in the panels.
  node.role = "button";
  node.tabIndex = -1;
  if (subject !== undefined) node.dataset.subject = subject;
  else if (style === "unfinished") node.dataset.unfinished = text;
  else node.dataset.command = command;
  if (name) node.dataset.name = name;
  return node;
}

/** @param {Part[]} parts */
const textOf = (parts) => parts.map(({ text }) => text).join("");

/**
 * The parts between those two characters of their text.
 * @param {Part[]} parts
 * @param {number} start
 * @param {number} end
 */
function nodesBetween(parts, start, end) {
  const nodes = [];
  let at = 0;
  for (const part of parts) {
    const text = part.text.slice(Math.max(0, start - at), Math.max(0, end - at));
    if (text) nodes.push(partNode({ ...part, text }));
    at += part.text.length;
  }
  return nodes;
}

/**
 * Text with terms in it. Each becomes a row, whose meaning wraps in its own column or goes below.
 * @param {Part[]} parts
 */
function withTerms(parts) {
  const text = textOf(parts);
  const blocks = [];
  let at = 0;
  // A deeply indented line goes on with the meaning above it.
  for (const line of text.split(/\n(?! {8,}\S)/)) {
    const end = at + line.length;
    const width = line.match(TERM)?.[0].length;
    if (width === undefined) {
      blocks.push(html("div", {}, ...nodesBetween(parts, at, end)));
    } else {
      const term = html("span", {}, ...nodesBetween(parts, at, at + width));
      blocks.push(html("div", { class: "term" }, term, html("span", {}, ...nodesBetween(parts, at + width, end))));
    }
    at = end + 1;
  }
  return blocks;
}

/**
 * @param {string[]} headings
 * @param {Part[][][]} rows
 */
function table(headings, rows) {
  const width = Math.max(...rows.map((row) => row.length));
  const all = Array.from({ length: width }, (_, column) => column);
  const columns = all.filter((column) => rows.some((row) => textOf(row[column] ?? []).trim()));
  /** @type {(row: Part[][], column: number) => HTMLElement} */
  const cell = (row, column) => {
    const parts = row[column] ?? [];
    const text = textOf(parts);
    const isNumber = /^ *[-+]?[\d.,/%]+ *$/.test(text);
    const nodes = nodesBetween(parts, text.length - text.trimStart().length, text.trimEnd().length);
    const kind = isNumber ? "number" : text.trim().length <= 14 && "short";
    return html("td", { class: kind, "data-label": headings[column] || false }, ...nodes);
  };
  const heading = (/** @type {number} */ column) => html(headings[column] ? "th" : "td", {}, headings[column]);
  return html(
    "table",
    { class: columns.length > (headings.length > 0 ? MOST_NARROW_COLUMNS : 2) && "wide" },
    headings.length > 0 && html("thead", {}, html("tr", {}, ...columns.map(heading))),
    html("tbody", {}, ...rows.map((row) => html("tr", {}, ...columns.map((column) => cell(row, column))))),
  );
}

/** @param {LogEntry} entry */
export function entryNode(entry) {
  if ("rows" in entry) return html("div", {}, table(entry.headings, entry.rows));
  const text = textOf(entry.parts);
  if (!text) return html("div", { class: "gap" });
  const hasTerms = entry.kind === "line" && text.split("\n").some((line) => TERM.test(line));
  const nodes = hasTerms ? withTerms(entry.parts) : entry.parts.map(partNode);
  return html("div", { class: entry.kind !== "line" && entry.kind, "aria-hidden": entry.kind === "typed" }, ...nodes);
}
