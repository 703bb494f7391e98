// What is in the room, what the game suggests doing there, and the quest tracker.

/** @import { Entry } from "../types.js" */
import { actionButton, commandButton } from "./actions.js";
import { latest, on, onAny } from "./bus.js";
import { DIRECTIONS } from "./directions.js";
import { button, byId, html, patch } from "./dom.js";
import { capitalised, isFighting } from "./game.js";
import { target } from "./target.js";

const MOST_SUGGESTIONS = 6;
const MOST_TRACKED = 3;
/**
 * The commands that the log has lately suggested. A link in a line is small, so each has a button too.
 * @type {string[]}
 */
let suggestions = [];
let roomNumber = 0;

/** @param {Entry} entry */
function row({ id, name, kind, count, marks, health, is_foe: isFoe, action }) {
  const notes = [count > 1 && `×${count}`, ...marks, typeof health === "number" && `${health}%`].filter(Boolean);
  const isTarget = target()?.id === id;
  return html(
    "li",
    { "data-key": id, "data-subject": id, class: [isFoe && "foe", isTarget && "aimed"].filter(Boolean).join(" ") },
    button(
      { class: "thing", "data-subject": id, "aria-haspopup": "dialog", "aria-current": isTarget },
      html("span", { class: kind }, name),
      notes.length > 0 && html("small", {}, ` ${notes.join(", ")}`),
    ),
    action && actionButton(action, name),
  );
}

function drawEntries() {
  const entries = latest["Page.Here"]?.entries ?? [];
  const nothing = html("li", { class: "faint nothing" }, "Nobody and nothing else is here.");
  patch(byId("here"), ...(entries.length > 0 ? entries.map(row) : [nothing]));
}

/** A game may have its own use for the word "run". */
const runVerb = () => latest["Page.Map"]?.walk.split(" ")[0] ?? "run";

function drawDoing() {
  const actions = latest["Page.Here"]?.actions ?? [];
  const isPaging = /^\[\d+ more line/.test(latest.prompt?.text ?? "");
  const others = suggestions.filter((command) =>
    actions.every((action) => action.command !== command && action.opens !== command),
  );
  patch(
    byId("doing"),
    isPaging && commandButton("Read on", "", { class: "urged" }),
    ...actions.map((action) => actionButton(action, "", { class: "urged" })),
    ...others.map((command) => commandButton(command, command, { class: "suggestion" })),
    !isFighting() && commandButton("What next?", "hint"),
    !isFighting() && commandButton("Walk there", runVerb()),
  );
}

on("Page.Here", ({ room }) => {
  if (room.num !== roomNumber) {
    suggestions = [];
    byId("here").scrollLeft = byId("doing").scrollLeft = 0;
  }
  roomNumber = room.num;
  patch(byId("place"), room.name);
  drawDoing();
});

on("suggested", (commands) => {
  // The compass has the directions, and votes and trades have windows.
  const isElsewhere = (/** @type {string} */ command) =>
    DIRECTIONS.some(({ name, short }) => command === name || command === short) ||
    /^(look$|flee$|hint$|run$|(trade|yes|no|equal|proportional|duel|clan)\b)/.test(command);
  const fresh = commands.filter((command) => !isElsewhere(command));
  suggestions = [...new Set([...fresh, ...suggestions])].slice(0, MOST_SUGGESTIONS);
  byId("doing").scrollLeft = 0;
  drawDoing();
});

on("sent", (line) => {
  suggestions = suggestions.filter((command) => command !== line);
  drawDoing();
});

on("Page.Tasks", (tasks) => {
  suggestions = suggestions.filter((command) => !command.startsWith("quest accept"));
  byId("tracker").hidden = tasks.length === 0;
  const rows = tasks
    .slice(0, MOST_TRACKED)
    .map(({ quest, step }) =>
      actionButton(
        { label: "Quests", command: "", opens: "quests" },
        "",
        { class: "task", "data-key": quest },
        html("strong", {}, capitalised(quest)),
        html("span", {}, ` ${step}`),
      ),
    );
  patch(byId("tracker"), ...rows);
  drawDoing();
});

on("prompt", drawDoing);
onAny(["Page.Here", "target"], drawEntries);
