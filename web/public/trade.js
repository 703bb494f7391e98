// The trade window: two sides, one's own on the left.

/** @import { Thing, Trade, TradeSide } from "./types.js" */
import { button, byId, html, redraw } from "./dom.js";
import { label, word } from "./game.js";
import { on, send } from "./link.js";
import { draggable, isInUse, items } from "./things.js";

/** @type {?Trade} */
let trade = null;
// Kept across redraws, with whatever is typed in it.
const amount = html("input", { type: "number", min: 1 });
const add = html("button", {});
const gold = html("form", { class: "row", method: "dialog" }, amount, add);
gold.addEventListener("submit", (event) => {
  event.preventDefault();
  if (amount.value && send(`trade add ${amount.value} ${word("gold")}`)) amount.value = "";
});

/**
 * @param {Thing} thing
 * @returns {string}
 */
function named({ name, contents }) {
  return contents.length > 0 ? `${name} (holding ${contents.map(named).join(", ")})` : name;
}

/**
 * @param {TradeSide} offer
 * @param {boolean} isMine
 */
function side(offer, isMine) {
  const entries = offer.items.map((thing) => [named(thing), `#${thing.id}`]);
  const sum = `${offer.gold} ${word("gold")}`;
  if (offer.gold > 0) entries.push([sum, sum]);
  const row = (/** @type {string[]} */ [name, handle]) =>
    isMine
      ? button(
          `trade remove ${handle}`,
          { class: "thing", "data-shown": `trade remove ${name}` },
          name,
          html("small", {}, "take back"),
        )
      : name;
  const state = offer.dealt ? "deal!" : offer.offered ? "offer made" : "choosing";
  const element = html(
    "div",
    {
      class: offer.offered ? "side offered" : "side",
      role: "group",
      "aria-label": isMine ? "Your side" : `${offer.name}'s side`,
    },
    html("h3", {}, offer.name, html("small", {}, state)),
    html("ul", {}, ...entries.map((entry) => html("li", {}, row(entry)))),
    entries.length === 0 &&
      html("p", { class: "faint" }, isMine ? "Drag things here, or click them below." : "Nothing yet."),
  );
  if (isMine) {
    element.addEventListener("dragover", (event) => event.preventDefault());
    element.addEventListener("drop", (event) => {
      event.preventDefault();
      const item = items.inv.find(({ id }) => id === event.dataTransfer?.getData("text/plain"));
      if (item) send(`trade add #${item.id}`);
    });
  }
  return element;
}

function draw() {
  if (!trade) return redraw(byId("trade"));
  const { mine, theirs } = trade;
  amount.setAttribute("aria-label", `${label("gold")} to add`);
  amount.setAttribute("placeholder", word("gold"));
  add.textContent = `Add ${word("gold")}`;
  const spare = items.inv.filter(
    (item) => !isInUse(item) && !item.pooled && mine.items.every(({ id }) => id !== item.id),
  );
  const chips = spare.map((item) =>
    draggable(
      button(
        `trade add #${item.id}`,
        { "data-shown": `trade add ${item.name}`, "aria-label": `Add ${item.name}` },
        item.name,
      ),
      item,
    ),
  );
  redraw(
    byId("trade"),
    html("h2", {}, `Trade with ${theirs.name}`),
    html("div", { class: "sides" }, side(mine, true), side(theirs, false)),
    html("div", { class: "row" }, ...chips),
    gold,
    html(
      "div",
      { class: "row verdicts" },
      button("trade offer", { disabled: mine.offered }, "That's my offer"),
      button("trade deal", { class: "primary", disabled: !mine.offered || !theirs.offered || mine.dealt }, "Deal!"),
      button("trade cancel", {}, "No way!"),
    ),
  );
}

/** @param {?Trade} given */
function set(given) {
  trade = given;
  draw();
}

on("Mudlark.Trade", set);
on("closed", () => set(null));
on("items", () => trade && draw());
