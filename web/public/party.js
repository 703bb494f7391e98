// The party, its votes, and the share window.

/** @import { Lot, Party } from "./types.js" */
import { button, byId, gauge, html, redraw } from "./dom.js";
import { word } from "./game.js";
import { on } from "./link.js";

/** @param {Party} party */
function panel({ name, members, xp, gold, items }) {
  const loot = [`${xp} ${word("xp")}`, `${gold} ${word("gold")}`, ...items.map((item) => item.name)];
  return [
    html("h2", {}, `Party: ${name}`),
    ...members.map(({ name: member, level, hp }) =>
      gauge("health", `${member} (${level})`, hp?.[0] ?? 0, hp?.[1] ?? 1, hp ? undefined : "offline"),
    ),
    html("p", { class: "pool" }, `Pooled: ${loot.join(", ")}`),
    button("share", {}, "Share the pool"),
  ];
}

on("Mudlark.Party", (party) => redraw(byId("party"), ...(party ? panel(party) : [])));

on("Mudlark.Votes", (votes) => {
  const rows = votes.map(({ number, question, answers }) =>
    html(
      "div",
      { class: "row" },
      html("p", {}, question),
      ...answers.map((answer) => button(`${answer} ${number}`, {}, answer)),
    ),
  );
  redraw(byId("votes"), ...rows);
});

on("Mudlark.Share", (share) => {
  if (!share) return redraw(byId("share"));
  const row = (/** @type {Lot} */ lot) =>
    html(
      "li",
      { class: "row" },
      html("span", {}, lot.count > 1 ? `${lot.name} ×${lot.count}` : lot.name),
      html("span", { class: "faint" }, `${lot.points_each} each`),
      button(
        `pick ${lot.number}`,
        {
          disabled: share.done || lot.picked > 0,
          "aria-label": `${lot.picked > 0 ? `Picked ${lot.picked}` : "Pick"}: ${lot.name}`,
        },
        lot.picked > 0 ? `Picked ${lot.picked}` : "Pick",
      ),
    );
  const left = Math.max(0, share.points - share.spent);
  redraw(
    byId("share"),
    html("h2", {}, `Sharing the loot of ${share.party}`),
    html(
      "p",
      {},
      share.done
        ? "The others are choosing."
        : `You have ${left} of ${share.points} points to spend. Pick stacks last.`,
    ),
    html("ul", {}, ...share.lots.map(row)),
    button("no more", { disabled: share.done }, "No more"),
  );
});

on("closed", () => ["votes", "share"].forEach((id) => redraw(byId(id))));
