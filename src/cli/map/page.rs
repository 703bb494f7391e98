//! The report on an area: one HTML page, with no script and nothing to fetch.

use super::{chart, curves, html, panels};
use crate::area::map::{self, AreaContents, Purpose};
use crate::area::{Finding, Placements, Series, Shop, report};
use crate::game::simulation::Contender;
use crate::game::simulation::hunting::{self, FIGHTS, Hour, SAFE_WINS, SECONDS_BETWEEN_FIGHTS};
use crate::rules::progress::xp_for_level;
use crate::text::words::{self, capitalised, count, escaped};

const STYLE: &str = include_str!("report.css");

pub fn write(area: &AreaContents, findings: &[Finding]) -> String {
    let zone = &area.atlas.zones[area.zone.0];
    let placements = Placements::in_atlas(area.atlas);
    let findings: Vec<&Finding> = findings.iter().filter(|finding| finding.area == zone.name).collect();
    let mut facts =
        Vec::from_iter(zone.levels.as_ref().map(|levels| format!("Levels {} to {}", levels.start(), levels.end())));
    facts.push(count(area.rooms().count(), "room"));
    facts.push(count(area.vnums_of(Series::Mobile).len(), "mobile"));
    facts.push(count(area.vnums_of(Series::Object).len(), "object"));

    let name = escaped(&zone.name);
    let facts = words::list(facts);
    let totals = report::totals(findings.iter().copied());
    let map = map::draw(area, Purpose::Page);
    let mobiles = curves::of_mobiles(area);
    let objects = curves::of_objects(area, &placements);
    let earnings = earnings(area);
    let findings: String =
        findings.into_iter().map(|finding| format!("<li>{}</li>\n", html::finding(finding))).collect();
    let panels = panels::all(area, &placements);
    format!(
        r##"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{name}</title><style>{STYLE}</style></head>
<body><header><h1>{name}</h1><p>{facts}. The check finds {totals}.</p>
<nav><a href="#map">Map</a> <a href="#mobiles">Mobiles</a> <a href="#objects">Objects</a> <a href="#hour">An hour here</a> <a href="#findings">Findings</a></nav></header>
<main><h2 id="map">Map</h2>
<p>Click a room for its contents and findings. North is up, L gives the levels of its mobiles, and dashes are a door. A yellow room has warnings and a red one errors, counted after the !.</p>
<div class="scrolls plan">{map}</div>
<h2 id="mobiles">Mobiles</h2>
<p>The line is the balance table, which has the Nilgiri figures unless the game has its own, and the shade is what it allows. A diamond has a finding. A dot outside the shade has a waiver, or is past the table's last level. A hollow mark is off the chart. Click one for its numbers.</p>
{mobiles}
<h2 id="objects">Objects</h2>
<p>Each is at the lowest level at which it loads. Two hands, rarity and few users allow more than the line, so a dot above it may pass.</p>
{objects}
<h2 id="hour">An hour here</h2>
{earnings}
<h2 id="findings">Findings</h2>
<p>{totals}.</p><ul>{findings}</ul>
{panels}</main></body></html>
"##
    )
}

fn earnings(area: &AreaContents) -> String {
    let rules = &area.atlas.rules;
    let Some(hunter) = Contender::of_each_class(rules, 1).into_iter().next() else {
        return "<p>The game has no class that can be played.</p>".into();
    };
    let class = escaped(&words::with_article(&hunter.class));
    let hours = match hunting::hours(area, hunter) {
        Ok(hours) if hours.is_empty() => return "<p>The area has nothing to hunt.</p>".into(),
        Ok(hours) => hours,
        Err(why) => return format!("<p>The fights could not be played: {}.</p>", escaped(&why)),
    };
    let gold = capitalised(&rules.words.coins);
    let by_level = |figure: fn(&Hour) -> f64| hours.iter().map(|hour| (hour.level, figure(hour))).collect::<Vec<_>>();
    let charts = chart::bars("XP an hour", &by_level(|hour| hour.xp))
        + &chart::bars(&format!("{gold} an hour"), &by_level(|hour| hour.gold));
    let row = |hour: &Hour| {
        let to_next_level = (xp_for_level(hour.level + 1) - xp_for_level(hour.level)) as f64;
        let mut cells = vec![hour.level.to_string()];
        cells.extend([hour.xp, hour.gold, hour.goods, hour.kills].map(|figure| format!("{figure:.0}")));
        cells.push(if hour.xp > 0.0 { format!("{:.0}", 60.0 * to_next_level / hour.xp) } else { "never".into() });
        cells.push(format!("{:.0} %", hour.busy * 100.0));
        cells
    };
    let headings = ["Level", "XP", &gold, "Of that, for loot", "Kills", "Minutes to the next level", "Time hunting"];
    let table = html::table("An hour at each level", &headings, hours.iter().map(row));
    let offer = Shop::USUAL_OFFER;
    let wins = SAFE_WINS * 100.0;
    format!(
        "<p>This is for {class} alone, in the gear of each level, from {FIGHTS} simulated fights with each creature. They take \
         on those that give XP and that they beat at least {wins} % of the time, best first, as often as the area resets. After \
         each they rest, and take {SECONDS_BETWEEN_FIGHTS} seconds to find the next. All loot is sold for {offer} % of its value. Quests and \
         rolled loot are not counted.</p>\n\
         <div class=\"charts\">{charts}</div>{table}"
    )
}
