//! What a click on a room, a mobile or an object shows. A panel is seen while the address points at it, so the page
//! needs no script.

use super::html;
use crate::area::map::{AreaContents, with_chance};
use crate::area::{Action, Appraisal, Finding, Placements, Reset, RoomProto, Series};
use crate::rules::Vnum;
use crate::text::words::{self, escaped};

pub fn all(area: &AreaContents, placements: &Placements) -> String {
    let mut panels: String = area.rooms().map(|room| of_room(area, room)).collect();
    panels.extend(area.vnums_of(Series::Mobile).into_iter().map(|vnum| of_mobile(area, vnum)));
    panels.extend(area.vnums_of(Series::Object).into_iter().map(|vnum| of_object(area, placements, vnum)));
    panels
}

fn panel(area: &AreaContents, series: Series, vnum: Vnum, body: &str, findings: Vec<&Finding>) -> String {
    let name = escaped(&area.atlas.name_of(series, vnum).unwrap_or_default());
    let findings = html::list("Findings", findings.into_iter().map(html::finding));
    format!(
        "<section class=\"panel\" id=\"{series}-{vnum}\" tabindex=\"-1\"><a class=\"close\" href=\"#closed\">Close</a>\
         <h2>{name} <small>{series} {vnum}</small></h2>{body}{findings}</section>\n"
    )
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>", escaped(text))
}

fn of_room(area: &AreaContents, room: &RoomProto) -> String {
    let atlas = area.atlas;
    let mut facts = vec![room.sector.to_string()];
    facts.extend(room.flags.iter().map(|flag| flag.to_string()));
    let mut body = paragraph(&room.description.plain()) + &format!("<p><small>{}</small></p>", words::list(facts));
    body += &html::list("Here", area.resets_in(room.vnum).filter_map(|reset| spawn(area, reset)));
    let wares = area.shops_in(room.vnum).into_iter().flat_map(|shop| shop.sells.iter().map(move |&ware| (shop, ware)));
    let priced = wares.filter_map(|(shop, ware)| {
        let price = shop.price(atlas.objects.get(&ware)?.value, 0);
        Some(format!("{}, for {price}", html::link(atlas, Series::Object, ware)))
    });
    body += &html::list("For sale", priced);
    body += &html::list(
        "Quests",
        area.quests_in(room.vnum).iter().map(|quest| html::name(atlas, Series::Quest, quest.vnum)),
    );
    body += &html::list("Exits", exits(area, room));
    panel(area, Series::Room, room.vnum, &body, area.findings_in(room))
}

fn spawn(area: &AreaContents, reset: &Reset) -> Option<String> {
    let atlas = area.atlas;
    let what = match reset.action {
        Action::Mobile { mobile, count: Some(count @ 2..), .. } => {
            format!("{count} of {}", html::link(atlas, Series::Mobile, mobile))
        }
        Action::Mobile { mobile, .. } => html::link(atlas, Series::Mobile, mobile),
        Action::Object { object, .. } => html::link(atlas, Series::Object, object),
        _ => return None,
    };
    let thing =
        |(object, chance)| format!("<li>{}</li>", with_chance(html::link(atlas, Series::Object, object), chance));
    let things: String = area.things_with(reset).into_iter().map(thing).collect();
    let what = with_chance(what, reset.when.chance);
    Some(if things.is_empty() { what } else { format!("{what}<ul>{things}</ul>") })
}

fn exits(area: &AreaContents, room: &RoomProto) -> Vec<String> {
    let atlas = area.atlas;
    let destination = |to: Vnum| match atlas.rooms.get(&to) {
        Some(there) if there.zone != area.zone => {
            format!("{}, in {}", html::name(atlas, Series::Room, to), escaped(&atlas.zones[there.zone.0].name))
        }
        _ => html::link(atlas, Series::Room, to),
    };
    let mut exits = Vec::new();
    for (&way, exit) in &room.exits {
        let Some(to) = exit.to else { continue };
        let mut line = format!("{way}: {}", destination(to));
        if let (Some(door), Some(state)) = (&exit.door, area.state_of_door(room, way)) {
            line += &format!("; the {} is {state}", escaped(door.name()));
            line.extend(door.key.map(|key| format!(", and its key is {}", html::name(atlas, Series::Object, key))));
        }
        exits.push(line);
    }
    exits.extend(
        room.passages.iter().map(|passage| format!("{}: {}", escaped(&passage.keywords), destination(passage.to))),
    );
    exits
}

fn of_mobile(area: &AreaContents, vnum: Vnum) -> String {
    let atlas = area.atlas;
    let mobile = &atlas.mobiles[&vnum];
    let lives_in = |room: &&RoomProto| area.mobiles_in(room.vnum).any(|own| own.vnum == vnum);
    let body = paragraph(&mobile.look.plain())
        + &html::list("Numbers", mobile.beside_its_row(&atlas.balance))
        + &html::list("Rooms", area.rooms().filter(lives_in).map(|room| html::link(atlas, Series::Room, room.vnum)));
    panel(area, Series::Mobile, vnum, &body, area.findings_about(Series::Mobile, vnum))
}

fn of_object(area: &AreaContents, placements: &Placements, vnum: Vnum) -> String {
    let object = &area.atlas.objects[&vnum];
    let numbers =
        Appraisal::of(area.atlas, object, placements).map_or(Vec::new(), |appraisal| appraisal.in_words(object));
    let body = paragraph(&object.look.plain()) + &html::list("Numbers", numbers.iter().map(|line| escaped(line)));
    panel(area, Series::Object, vnum, &body, area.findings_about(Series::Object, vnum))
}
