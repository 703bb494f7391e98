//! `zcheck`, `alist`, `rlist`, `mlist`, `olist` and `tlist`.

use nom::Parser;

use super::{fix, must_be_editable};
use crate::area::edit::Section;
use crate::area::{Atlas, Finding, Homes, RULES, RoomProto, Severity, Source, Zone, ZoneId, mend, report};
use crate::command::{self, vnum};
use crate::game::core::{Game, Outcome, pager};
use crate::rules::{Named, Vnum};
use crate::text::{Output, Style, Table, words};
use crate::world::CharId;

pub(super) const MAX_LISTED: usize = 1000;
/// How many areas are named when a typed name fits several.
const MAX_AREAS_SUGGESTED: usize = 8;

/// The area of that name, or with none the area that the builder stands in.
pub fn zone(game: &Game, me: CharId, typed: Option<&str>) -> Outcome<ZoneId> {
    let Some(typed) = typed else { return Ok(game.world.room_of(me).proto.zone) };
    let atlas = &game.world.atlas;
    if let Ok(number) = command::parse(vnum, typed) {
        return Ok(zone_numbered(atlas, number).ok_or("No area has that number or that vnum. 'alist' lists them.")?);
    }
    match atlas.zones_called(typed).as_slice() {
        [only] => Ok(*only),
        [] => refuse!("No area has that name. 'alist' lists them."),
        several => {
            let names = several.iter().take(MAX_AREAS_SUGGESTED).map(|zone| atlas.zones[zone.0].source.stem());
            refuse!("That could be {}.", words::list(names))
        }
    }
}

/// The area that a number means: the name of its file, its hundred as CircleMUD counts, or else any vnum of it.
fn zone_numbered(atlas: &Atlas, number: Vnum) -> Option<ZoneId> {
    let name = number.to_string();
    let find = |is_meant: &dyn Fn(&Zone) -> bool| atlas.zones.iter().position(|zone| is_meant(zone)).map(ZoneId);
    let hundred = number.0.checked_mul(100).map(Vnum);
    find(&|zone| zone.source.stem() == name || zone.name == name)
        .or_else(|| find(&|zone| zone.vnums.start().0 / 100 == number.0))
        .or_else(|| atlas.rooms.get(&number).map(|room| room.zone))
        .or_else(|| find(&|zone| zone.vnums.contains(&number)))
        .or_else(|| find(&|zone| hundred.is_some_and(|hundred| zone.vnums.contains(&hundred))))
        .or_else(|| atlas.zones_called(&name).first().copied())
}

/// `zcheck`, which takes perhaps `fix`, an area or `all`, and then perhaps the name of a rule.
pub fn check(game: &mut Game, me: CharId, typed: Option<&str>) -> Outcome {
    let typed = typed.unwrap_or("");
    let after_fix = command::keyword("fix").parse(typed).ok().map(|(rest, ())| rest);
    let typed = after_fix.unwrap_or(typed);
    let rule = typed.rsplit(' ').next().filter(|last_word| RULES.contains(last_word));
    let before_rule = &typed[..typed.len() - rule.map_or(0, str::len)];
    let zone = match before_rule.trim() {
        "all" => None,
        "" => Some(zone(game, me, None)?),
        name => Some(zone(game, me, Some(name))?),
    };
    if after_fix.is_some() {
        return fix::ask(game, me, zone, rule);
    }
    let area = zone.map(|zone| game.world.atlas.zones[zone.0].name.as_str());

    let is_wanted = |finding: &&Finding| {
        area.is_none_or(|area| finding.area == area) && rule.is_none_or(|rule| finding.rule == rule)
    };
    let findings: Vec<&Finding> = game.workshop().findings().iter().filter(is_wanted).collect();
    let heading = format!("{}: {}", area.unwrap_or("The world"), report::totals(findings.iter().copied()));
    let mut outputs: Vec<Output> = vec![Style::Heading.on(heading).into()];
    let is_everything = area.is_none() && rule.is_none();
    if is_everything && !findings.is_empty() {
        outputs.extend(report::summaries(&findings).into_iter().rev().map(Output::from));
    } else {
        for finding in findings.iter().take(MAX_LISTED) {
            let style = if finding.severity == Severity::Note { Style::Faint } else { Style::Plain };
            outputs.push(style.on(finding.to_string()).into());
        }
    }
    let is_editable = |zone: ZoneId| must_be_editable(game, me, &game.world.atlas.zones[zone.0]).is_ok();
    if zone.is_some_and(is_editable) && findings.iter().any(|finding| mend::has_fixes(finding.rule)) {
        outputs.push(Style::Faint.on("'zcheck fix' mends those that have a plain answer.").into());
    }
    pager::page(game, me, outputs)
}

/// `alist`.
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

/// Which entries a list is to show.
enum Scope {
    Area(ZoneId),
    Vnums { lowest: Vnum, highest: Vnum },
}

/// The headings and rows of a list.
struct Listing {
    headings: [&'static str; 3],
    rows: Vec<[String; 3]>,
}

/// `rlist` and its like, which list the entries of an area, or those between two vnums.
pub fn list(game: &mut Game, me: CharId, section: Section, typed: Option<&str>) -> Outcome {
    let range = typed.and_then(|typed| command::parse((vnum, vnum), typed).ok());
    let scope = match range {
        Some((lowest, highest)) => Scope::Vnums { lowest, highest },
        None => Scope::Area(zone(game, me, typed)?),
    };
    let atlas = &game.world.atlas;
    let homes = Homes::new(atlas);
    let Listing { headings, rows } = listing(atlas, section, |vnum, source| match scope {
        Scope::Area(zone) => homes.find(&source.file, Some(vnum)) == Some(zone),
        Scope::Vnums { lowest, highest } => (lowest..=highest).contains(&vnum),
    });

    let total = words::count(rows.len(), section.name());
    let mut table = Table::new(&headings);
    for row in rows.into_iter().take(MAX_LISTED) {
        table.row(row);
    }
    pager::page(game, me, vec![table.into(), format!("{total}.").into()])
}

fn listing(atlas: &Atlas, section: Section, is_wanted: impl Fn(Vnum, &Source) -> bool) -> Listing {
    match section {
        Section::Mobile => {
            let mobiles = atlas.mobiles.values().filter(|mobile| is_wanted(mobile.vnum, &mobile.source));
            let rows = mobiles.map(|mobile| [mobile.vnum.to_string(), mobile.name.clone(), mobile.level.to_string()]);
            Listing { headings: ["Vnum", "Mobile", "Level"], rows: rows.collect() }
        }
        Section::Trigger => {
            let triggers = atlas.triggers.values().filter(|trigger| is_wanted(trigger.vnum, &trigger.source));
            let rows =
                triggers.map(|trigger| [trigger.vnum.to_string(), trigger.name.clone(), words::list(trigger.on)]);
            Listing { headings: ["Vnum", "Trigger", "On"], rows: rows.collect() }
        }
        Section::Object => {
            let objects = atlas.objects.values().filter(|object| is_wanted(object.vnum, &object.source));
            let rows = objects.map(|object| [object.vnum.to_string(), object.name.clone(), object.kind.to_string()]);
            Listing { headings: ["Vnum", "Object", "Type"], rows: rows.collect() }
        }
        _ => {
            let rooms = atlas.rooms.values().filter(|room| is_wanted(room.vnum, &room.source));
            let rows = rooms.map(|room| [room.vnum.to_string(), room.name.plain(), list_exits(room)]);
            Listing { headings: ["Vnum", "Room", "Exits"], rows: rows.collect() }
        }
    }
}

/// The exits that lead somewhere, as in "n 3001, e 3015".
fn list_exits(room: &RoomProto) -> String {
    let mut exits = Vec::new();
    for (way, exit) in &room.exits {
        if let Some(to) = exit.to {
            exits.push(format!("{} {to}", way.short()));
        }
    }
    exits.join(", ")
}
