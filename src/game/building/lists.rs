//! `zcheck`, `alist`, `rlist`, `mlist` and `olist`.

use crate::area::edit::Section;
use crate::area::{Finding, Homes, RULES, Severity, Source, ZoneId, report};
use crate::command::{self, vnum};
use crate::game::core::{Game, Outcome, pager};
use crate::rules::{Named, Vnum};
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

const MOST_LISTED: usize = 1000;

pub fn zone(game: &Game, me: CharId, typed: Option<&str>) -> Outcome<ZoneId> {
    let atlas = &game.world.atlas;
    match typed.map_or(vec![game.world.room_of(me).proto.zone], |typed| atlas.zones_called(typed))[..] {
        [only] => Ok(only),
        [] => refuse!("No area has that name. 'alist' lists them."),
        ref several => refuse!(
            "That could be {}.",
            words::list(several.iter().take(8).map(|zone| atlas.zones[zone.0].source.stem()))
        ),
    }
}

/// A last word may name a rule.
pub fn check(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let typed = typed.unwrap_or("");
    let rule = typed.rsplit(' ').next().filter(|last| RULES.contains(last));
    let area = Some(typed[..typed.len() - rule.map_or(0, str::len)].trim()).filter(|area| !area.is_empty());
    let name = if area == Some("all") { None } else { Some(&game.world.atlas.zones[zone(game, me, area)?.0].name) };
    let is_wanted = |finding: &&Finding| {
        name.is_none_or(|name| finding.area == *name) && rule.is_none_or(|rule| finding.rule == rule)
    };
    let findings: Vec<&Finding> = game.workshop().findings.iter().filter(is_wanted).collect();
    let mut outputs: Vec<Output> = vec![
        Style::Heading
            .on(format!("{}: {}", name.map_or("The world", String::as_str), report::totals(findings.iter().copied())))
            .into(),
    ];
    if name.is_none() && rule.is_none() && !findings.is_empty() {
        outputs.extend(report::summaries(&findings).into_iter().rev().map(Output::from));
    } else {
        let line = |finding: &&Finding| {
            if finding.severity == Severity::Note { Style::Faint } else { Style::Plain }.on(finding.to_string()).into()
        };
        outputs.extend(findings.iter().take(MOST_LISTED).map(line));
    }
    pager::page(game, me, outputs)
}

pub fn areas(game: &mut Game, me: CharId, (): ()) -> Outcome {
    let mut table = Table::new(&["Vnums", "File", "Area", "Builders"]);
    for zone in &game.world.atlas.zones {
        let mark = if game.workshop().unsaved.contains_key(&zone.source.file) { " (unsaved)" } else { "" };
        table.row([
            format!("{}-{}", zone.vnums.start(), zone.vnums.end()),
            zone.source.stem().to_owned() + mark,
            zone.name.clone(),
            words::list(&zone.builders),
        ]);
    }
    pager::page(game, me, vec![table.into()])
}

/// Of an area, or between two vnums.
pub fn list(game: &mut Game, me: CharId, section: Section, typed: Option<&str>) -> Outcome {
    let range = typed.and_then(|typed| command::parse((vnum, vnum), typed).ok());
    let zone = if range.is_some() { None } else { Some(zone(game, me, typed)?) };
    let (atlas, homes) = (&game.world.atlas, Homes::new(&game.world.atlas));
    let is_wanted = |vnum: Vnum, source: &Source| {
        range.map_or_else(
            || homes.find(&source.file, Some(vnum)) == zone,
            |(lowest, highest)| (lowest..=highest).contains(&vnum),
        )
    };
    let (headings, rows): (_, Vec<[String; 3]>) = match section {
        Section::Mobile => {
            let mobiles = atlas.mobiles.values().filter(|mobile| is_wanted(mobile.vnum, &mobile.source));
            (
                ["Vnum", "Mobile", "Level"],
                mobiles
                    .map(|mobile| [mobile.vnum.to_string(), mobile.name.clone(), mobile.level.to_string()])
                    .collect(),
            )
        }
        Section::Trigger => {
            let triggers = atlas.triggers.values().filter(|trigger| is_wanted(trigger.vnum, &trigger.source));
            (
                ["Vnum", "Trigger", "On"],
                triggers
                    .map(|trigger| [trigger.vnum.to_string(), trigger.name.clone(), words::list(trigger.on)])
                    .collect(),
            )
        }
        Section::Object => {
            let objects = atlas.objects.values().filter(|object| is_wanted(object.vnum, &object.source));
            (
                ["Vnum", "Object", "Type"],
                objects.map(|object| [object.vnum.to_string(), object.name.clone(), object.kind.to_string()]).collect(),
            )
        }
        _ => {
            let rooms = atlas.rooms.values().filter(|room| is_wanted(room.vnum, &room.source));
            let exits = |room: &crate::area::RoomProto| {
                room.exits
                    .iter()
                    .filter_map(|(way, exit)| Some(format!("{} {}", way.short(), exit.to?)))
                    .collect::<Vec<_>>()
                    .join(", ")
            };
            (
                ["Vnum", "Room", "Exits"],
                rooms.map(|room| [room.vnum.to_string(), room.name.plain(), exits(room)]).collect(),
            )
        }
    };
    let (mut table, total) = (Table::new(&headings), words::count(rows.len(), section.name()));
    rows.into_iter().take(MOST_LISTED).for_each(|row| table.row(row));
    pager::page(game, me, vec![table.into(), format!("{total}.").into()])
}
