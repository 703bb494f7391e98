// The window in which a party's loot is picked.

/** @import { Lot, Share } from "../types.js" */
import { actionButton, commandButton } from "./actions.js";
import { deadline, latest, on } from "./bus.js";
import { countdown, html } from "./dom.js";
import { capitalised } from "./game.js";
import { defineWindow, refreshWindow } from "./windows.js";

/**
 * @param {Share} share
 * @param {Lot} lot
 */
function row(share, { number, name, count, points_each: points, picked, facts }) {
  const title = html("strong", {}, capitalised(count > 1 ? `${name} ×${count}` : name));
  const price = `${points} ${points === 1 ? "point" : "points"}${count > 1 ? " each" : ""}`;
  const pick = { label: picked > 0 ? `Picked ${picked}` : "Pick", command: `pick ${number}` };
  return html(
    "li",
    { "data-key": number },
    html(
      "div",
      { class: "words" },
      html("div", { class: "name" }, title, html("span", { class: "note" }, price)),
      facts && html("p", {}, facts),
    ),
    actionButton(pick, name, { disabled: share.done || picked > 0 }),
  );
}

function draw() {
  const share = latest["Mudlark.Share"];
  if (!share) return { title: "", body: [] };
  const left = Math.max(0, share.points - share.spent);
  const advice = share.done
    ? "The others are choosing."
    : `You have ${left} of ${share.points} points. Pick stacks last.`;
  const body = [
    html("p", {}, advice, " Time left: ", countdown(deadline("Mudlark.Share", share.seconds))),
    html(
      "div",
      { class: "scroller", tabindex: 0, role: "group", "aria-label": "Lots" },
      html("ul", { class: "rows" }, ...share.lots.map((lot) => row(share, lot))),
    ),
    html("div", { class: "row verdicts" }, commandButton("No more", "no more", { disabled: share.done })),
  ];
  return { title: `Sharing the loot of ${share.party}`, body };
}

defineWindow("share", { draw, isDue: () => Boolean(latest["Mudlark.Share"]) });
on("Mudlark.Share", () => refreshWindow("share"));
