// Who the player is and how they stand: the gauges, what they are under, and their party's health.

import { deadline, latest, onAny } from "./bus.js";
import { button, byId, countdown, gauge, html, patch } from "./dom.js";
import { capitalised, isFighting, word } from "./game.js";
import { target } from "./target.js";

const LOW_HEALTH = 0.25;

function drawStatus() {
  const status = latest["Char.Status"];
  if (!status) return;
  const kind = [status.race, status.class].filter(Boolean).join(" ").toLowerCase();
  patch(
    byId("who"),
    html("span", {}, `${status.name}, level ${status.level}`, html("span", { class: "kind" }, ` ${kind} · `)),
    html("strong", {}, `${status.gold} ${word("gold")}`),
  );
  document.body.classList.toggle("fighting", isFighting());
}

function drawGauges() {
  const vitals = latest["Char.Vitals"];
  const status = latest["Char.Status"];
  if (!vitals || !status) return;
  // The usual words would not fit a phone's gauge.
  const health = word("hit_points") === "hit points" ? "Health" : capitalised(word("hit_points"));
  const toGo = Math.max(0, status.next_xp - status.xp);
  patch(
    byId("gauges"),
    gauge("health", health, vitals.hp, vitals.maxhp),
    gauge("mana", capitalised(word("mana")), vitals.mp, vitals.maxmp),
    gauge("moves", capitalised(word("moves")), vitals.mv, vitals.maxmv),
    gauge("xp", word("xp"), vitals.nl, 100, toGo > 0 ? `${toGo} to go` : "full"),
  );
  byId("gauges").classList.toggle("low", vitals.hp <= vitals.maxhp * LOW_HEALTH);
}

function drawStates() {
  const { enemy, enemypct, enemystates = [] } = latest["Char.Vitals"] ?? {};
  const percent = [`${enemypct}%`, ...enemystates].join(", ");
  const aimedAt = target();
  const conditions = (latest["Page.Conditions"] ?? []).map(({ name, seconds, is_harmful: isHarmful }) =>
    html(
      "span",
      { class: isHarmful ? "state harmful" : "state", "data-key": name },
      `${name} `,
      seconds !== null && countdown(deadline("Page.Conditions", seconds)),
    ),
  );
  const position = latest["Char.Status"]?.position ?? "standing";
  patch(
    byId("states"),
    typeof enemypct === "number" && gauge("foe", enemy ?? "Foe", enemypct, 100, percent),
    aimedAt && !aimedAt.is_foe && html("span", { class: "state aim" }, `Target: ${aimedAt.name}`),
    position !== "standing" && position !== "fighting" && html("span", { class: "state" }, position),
    ...conditions,
  );
}

function drawCompanions() {
  const group = latest.Group;
  const others = group?.members.filter(({ name }) => name !== latest["Char.Status"]?.name) ?? [];
  byId("party").hidden = others.length === 0;
  const rows = others.map(({ name, info }) =>
    html(
      "li",
      { "data-key": name },
      button({ "data-subject": `@${name}` }, name),
      gauge("health", info.here ? "Here" : "Away", info.hp, info.mhp),
    ),
  );
  patch(byId("party"), html("h2", {}, capitalised(group?.groupname ?? "")), html("ul", {}, ...rows));
}

// A reload of the game may have changed its words.
onAny(["Char.Status", "Mudlark.Game"], drawStatus);
onAny(["Char.Status", "Char.Vitals", "Mudlark.Game"], drawGauges);
onAny(["Char.Status", "Char.Vitals", "Page.Conditions", "target"], drawStates);
onAny(["Group"], drawCompanions);
