// The windows that the game fills, such as a shop or the pack. All have one shape: words, buttons and lists of rows.

/** @import { Row, Section, WindowName } from "../types.js" */
import { actionButton } from "./actions.js";
import { deadline, latest, on } from "./bus.js";
import { button, byId, countdown, html, settle } from "./dom.js";
import { capitalised } from "./game.js";
import { icon } from "./icons.js";
import { post } from "./link.js";
import { closeWindow, defineWindow, refreshWindow, shownWindow } from "./windows.js";

/** @type {WindowName[]} */
const NAMES = ["pack", "abilities", "players", "quests", "party", "clan", "mail", "shop", "market", "auctions", "bank"];
/** These are of a place, and close when the player leaves it. */
const LOCAL = ["shop", "market", "bank"];
const SIGNS = { better: "▲", worse: "▼", mixed: "◆", same: "=", unusable: "✕" };

/** The title of the list that is in sight. */
let tab = "";
/** The keys of the rows in sight, to tell when they have moved. */
let order = "";

/** @param {Row} row */
function rowNode({ key, has_menu: hasMenu, name, count, note, detail, icon: picture, comparison, seconds, actions }) {
  const title = capitalised(count > 1 ? `${name} ×${count}` : name);
  const heading = hasMenu
    ? button({ class: "thing", "data-subject": key, "aria-haspopup": "dialog" }, title)
    : html("strong", {}, title);
  const timer = typeof seconds === "number" && countdown(deadline("Page.Sheet", seconds));
  return html(
    "li",
    { "data-key": key, "data-subject": hasMenu && key },
    picture && icon(picture),
    html(
      "div",
      { class: "words" },
      html("div", { class: "name" }, heading, html("span", { class: "note" }, note, timer && " · ", timer)),
      detail && html("p", {}, detail.trim()),
      comparison && html("p", { class: comparison.verdict }, `${SIGNS[comparison.verdict]} ${comparison.text}`),
    ),
    actions.length > 0 && html("div", { class: "row" }, ...actions.map((action) => actionButton(action, name))),
  );
}

/**
 * @param {Section[]} sections
 * @param {Section} current
 */
function tabs(sections, current) {
  const each = (/** @type {Section} */ section) =>
    button(
      { "data-key": section.title, "data-tab": section.title, "aria-pressed": String(section === current) },
      `${section.title} (${section.rows.length})`,
    );
  return html("div", { class: "tabs", role: "group", "aria-label": "Lists" }, ...sections.map(each));
}

/** @param {WindowName} name */
function draw(name) {
  const sheet = latest["Page.Sheet"];
  if (sheet?.name !== name) return { title: capitalised(name), body: [] };
  const { title, about, actions, sections } = sheet;
  const current =
    sections.find((section) => section.title === tab) ?? sections.find(({ rows }) => rows.length > 0) ?? sections.at(0);
  tab = current?.title ?? "";
  settleIfMoved(current);
  const scroller = html(
    "div",
    { class: "scroller", "data-key": tab, tabindex: 0, role: "group", "aria-label": tab || title },
    ...about.map((line) => html("p", {}, line)),
    actions.length > 0 && html("div", { class: "row" }, ...actions.map((action) => actionButton(action))),
    current && html("ul", { class: "rows" }, ...current.rows.map(rowNode)),
    current?.rows.length === 0 && html("p", { class: "faint" }, current.if_empty),
  );
  return { title, body: [current && sections.length > 1 && tabs(sections, current), scroller] };
}

/**
 * When a row comes or goes, another's button may be where the finger was heading.
 * @param {Section | undefined} section
 */
function settleIfMoved(section) {
  const now = [tab, ...(section?.rows.map(({ key }) => key) ?? []), ""].join("\n");
  const isSameList = order.startsWith(`${tab}\n`);
  if (isSameList && !now.startsWith(order) && !order.startsWith(now)) settle(byId("window-body"));
  order = now;
}

for (const name of NAMES) defineWindow(name, { draw: () => draw(name) });

on("window", () => {
  tab = order = "";
  post({ window: NAMES.find((name) => name === shownWindow()) ?? null });
});

on("Page.Sheet", (sheet) => {
  if (sheet) refreshWindow(sheet.name);
});

let roomNumber = 0;
on("Page.Here", ({ room }) => {
  if (roomNumber && room.num !== roomNumber && LOCAL.includes(shownWindow())) closeWindow();
  roomNumber = room.num;
});

byId("window-body").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.tab) return;
  tab = target.dataset.tab;
  refreshWindow(shownWindow());
});
