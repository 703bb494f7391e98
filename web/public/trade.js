// The trade window: two sides, one's own on the left. Deal is never in sight without both.

/** @import { Thing, Trade, TradeSide } from "../types.js" */
import { actionButton, commandButton, perform } from "./actions.js";
import { deadline, latest, on } from "./bus.js";
import { button, byId, html, settle } from "./dom.js";
import { belongings, capitalised, word } from "./game.js";
import { noteChanges, theirChanges } from "./trade-changes.js";
import { defineWindow, refreshWindow } from "./windows.js";

/** The sides that have been in sight to their ends since they last changed. */
const read = new Set();
/** The player has made their offer, and wants their pack back to add to it. */
let isRevising = false;
let timer = 0;

/**
 * @param {Thing} thing
 * @returns {number}
 */
const worthOf = ({ particulars, contents }) =>
  contents.reduce((sum, inner) => sum + worthOf(inner), particulars?.worth ?? 0);

/**
 * Things that nobody could tell apart share a row.
 * @param {Thing[]} things
 * @param {Record<string, string>} marks
 */
function alike(things, marks = {}) {
  const looks = (/** @type {Thing} */ thing) => JSON.stringify([{ ...thing, id: "" }, marks[thing.id]]);
  return [...Map.groupBy(things, looks).values()];
}

/**
 * @param {Thing[]} kind
 * @param {string} mark
 * @returns {HTMLElement}
 */
function thingRow(kind, mark = "", isMine = false) {
  const [thing] = kind;
  const { id, name, particulars, contents } = thing;
  // The facts end with what a new one is worth, and this one may be worth less.
  const facts = particulars?.facts.replace(/; worth [^;]*$/, "");
  const takeBack = { label: "Take back", command: `trade remove #${id}` };
  return html(
    "li",
    { "data-key": `${id} ${name} ${mark}`, class: mark === "taken back" ? "removed" : mark && "marked" },
    mark && html("mark", {}, mark),
    html("strong", {}, capitalised(name), kind.length > 1 && ` ×${kind.length}`),
    particulars?.state && html("span", { class: "bad" }, ` (${particulars.state})`),
    html("span", { class: "note" }, ` worth ${worthOf(thing)}${kind.length > 1 ? " each" : ""}`),
    html("p", {}, facts),
    contents.length > 0 && html("ul", { "aria-label": "It holds" }, ...alike(contents).map((inner) => thingRow(inner))),
    isMine && actionButton(takeBack, name),
  );
}

/**
 * @param {Trade} trade
 * @param {TradeSide} side
 * @returns {HTMLElement | false}
 */
function goldRow(trade, side) {
  const isMine = side === trade.mine;
  const before = isMine ? null : (theirChanges()?.goldBefore ?? null);
  const hasChanged = before !== null && before !== side.gold;
  const sum = `${side.gold} ${word("gold")}`;
  if (side.gold === 0 && !hasChanged) return false;
  return html(
    "li",
    { "data-key": "gold", class: hasChanged && "marked" },
    hasChanged && html("mark", {}, `was ${before}`),
    html("strong", {}, sum),
    isMine &&
      isPicking(trade) &&
      !trade.is_with_keeper &&
      actionButton({ label: "Take back", command: `trade remove ${sum}` }, sum),
  );
}

/**
 * @param {Trade} trade
 * @param {"mine" | "theirs"} which
 */
function sideNode(trade, which) {
  const side = trade[which];
  const isMine = which === "mine";
  const { marks = {}, removed = [] } = (!isMine && theirChanges()) || {};
  const rows = [
    goldRow(trade, side),
    ...alike(side.items, marks).map((kind) => thingRow(kind, marks[kind[0].id], isMine && isPicking(trade))),
    ...alike(removed).map((kind) => thingRow(kind, "taken back")),
  ];
  const state = side.dealt ? "deal!" : side.offered ? "offer made" : "choosing";
  const total = side.items.reduce((sum, thing) => sum + worthOf(thing), side.gold);
  return html(
    "div",
    {
      class: side.offered ? "side offered" : "side",
      role: "group",
      "aria-label": isMine ? "Your side" : `${side.name}'s side`,
    },
    html("h3", {}, isMine ? "You" : side.name, html("small", {}, state)),
    html(
      "div",
      { class: "scroller", "data-side": which, tabindex: 0, role: "group", "aria-label": "On the table" },
      rows.some(Boolean) ? html("ul", {}, ...rows) : html("p", { class: "faint" }, "Nothing yet."),
    ),
    html("p", { class: "total" }, `Worth ${total} in all`),
  );
}

/** @param {Trade} trade */
const isPicking = (trade) => !trade.mine.offered || isRevising;

/** @param {Trade} trade */
function picker({ mine, is_with_keeper: isWithKeeper }) {
  const spare = belongings().filter(
    ({ id, attrib, pooled }) => !/[lw]/.test(attrib) && !pooled && mine.items.every((thing) => thing.id !== id),
  );
  const most = (latest["Char.Status"]?.gold ?? 0) - mine.gold;
  const sum = { label: capitalised(word("gold")), suggested: "0", most, then: word("gold") };
  const chips = spare.map(({ id, name }) =>
    actionButton(
      { label: "Add", command: `trade add #${id}` },
      name,
      { draggable: true, "aria-label": `Add ${name}` },
      name,
    ),
  );
  return html(
    "div",
    { class: "row picker", role: "group", "aria-label": "What you can add" },
    !isWithKeeper && most > 0 && actionButton({ label: `Add ${word("gold")}`, command: "trade add", asks: [sum] }),
    ...chips,
    chips.length === 0 &&
      html("span", { class: "faint" }, "You carry nothing else. What you wear must come off first."),
  );
}

/**
 * Why the player cannot deal just now, or nothing if they can.
 * @param {Trade} trade
 */
function hindrance({ mine, theirs, wait }) {
  if (!mine.offered) return "Add what you give, then make your offer.";
  if (!theirs.offered || mine.dealt) return `Waiting for ${theirs.name}.`;
  if (Date.now() < deadline("Mudlark.Trade", wait)) return `${theirs.name} has only just changed their side.`;
  if (isRevising || read.size < 2)
    return isRevising ? "Finish changing your side." : "Scroll both sides to their ends first.";
  return "";
}

function draw() {
  const trade = latest["Mudlark.Trade"];
  if (!trade) return { title: "", body: [] };
  const why = hindrance(trade);
  const body = [
    html("div", { class: "sides" }, sideNode(trade, "mine"), sideNode(trade, "theirs")),
    isPicking(trade) && picker(trade),
    html("p", { class: "advice", role: "status" }, why || "Both offers are made. Read them, then deal."),
    html(
      "div",
      { class: "row verdicts", "data-key": "verdicts" },
      trade.mine.offered
        ? button({ id: "revise", "data-key": "revise" }, isRevising ? "Leave it so" : "Change mine")
        : commandButton("That's my offer", "trade offer"),
      commandButton("Deal!", "trade deal", { class: "primary", disabled: Boolean(why) }),
      commandButton("No way!", "trade cancel"),
    ),
  ];
  return { title: `Trade with ${trade.theirs.name}`, body };
}

function noteWhatIsRead() {
  const before = read.size;
  for (const side of document.querySelectorAll("[data-side]")) {
    if (side.scrollHeight - side.scrollTop - side.clientHeight < 4) read.add(side.getAttribute("data-side"));
  }
  if (read.size !== before) refreshWindow("trade");
}

defineWindow("trade", { draw, isDue: () => Boolean(latest["Mudlark.Trade"]), drawn: noteWhatIsRead });

let couldDeal = false;

on("Mudlark.Trade", (trade) => {
  const hasChanged = noteChanges(trade);
  const canDeal = Boolean(trade?.mine.offered && trade.theirs.offered);
  if (hasChanged || !canDeal) read.clear();
  if (hasChanged) document.querySelector("[data-side=theirs]")?.scrollTo(0, 0);
  if (!trade?.mine.offered) isRevising = false;
  // Deal has just come to life, perhaps under the finger.
  if (canDeal && !couldDeal) settle(byId("window-body"));
  couldDeal = canDeal;
  clearTimeout(timer);
  if (trade?.wait) timer = setTimeout(() => refreshWindow("trade"), trade.wait * 1000 + 50);
  refreshWindow("trade");
});
on("pack", () => refreshWindow("trade"));

const body = byId("window-body");
body.addEventListener("scroll", noteWhatIsRead, { capture: true });
body.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element) || target.id !== "revise") return;
  isRevising = !isRevising;
  refreshWindow("trade");
});

/** @type {?HTMLElement} */
let dragged = null;
/** @param {Event} event */
const isOverOwnSide = ({ target }) => target instanceof Element && target.closest(".side:first-child");

body.addEventListener("dragstart", ({ target }) => (dragged = target instanceof HTMLElement ? target : null));
body.addEventListener("dragend", () => (dragged = null));
body.addEventListener("dragover", (event) => isOverOwnSide(event) && event.preventDefault());
body.addEventListener("drop", (event) => {
  event.preventDefault();
  if (dragged?.dataset.action && isOverOwnSide(event))
    perform(JSON.parse(dragged.dataset.action), dragged.dataset.about);
});
