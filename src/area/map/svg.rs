//! An area as an SVG: a plan for each storey, laid out by the compass.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::{AreaContents, Mark, lay_out, rooms_of};
use crate::area::{Atlas, Exit, Finding, RoomProto, Severity};
use crate::rules::{Direction, Vnum};
use crate::text::words::{self, escaped};
use crate::text::{Text, wrap};

const CELL: [i32; 2] = [160, 104];
const BOX: [i32; 2] = [124, 68];
const BADGE: [i32; 2] = [29, 13];
const STYLE: &str = "text{font:11px sans-serif;fill:#222;text-anchor:middle}.heading{font:bold 16px sans-serif;text-anchor:start}\
    .key{text-anchor:start}.small{font-size:9px;fill:#555}rect{fill:#f4f1e8;stroke:#555}.page{fill:#fff;stroke:none}\
    .warning rect{fill:#ffe9a8;stroke:#a66a00;stroke-width:3}.error rect{fill:#ffd0d0;stroke:#b00020;stroke-width:3}\
    line{stroke:#555;stroke-width:2}.door{stroke:#8a4b00;stroke-dasharray:4 3;stroke-width:3}.bent{stroke:#4a78c0;stroke-width:1;fill:none}\
    .badge text{font-size:9px;fill:#fff}.start path{fill:#1b6e3c}.shop path{fill:#1f5fa8}.quest path{fill:#7a3d9c}.lock path{fill:#8a4b00}";

/// What a drawing is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It stands alone, with a title and a key.
    Picture,
    /// It is part of a page, on which each room links to `#room-VNUM`.
    Page,
}

pub fn draw(area: &AreaContents, purpose: Purpose) -> String {
    let rooms = rooms_of(area.atlas, area.zone);
    let spots = lay_out(&rooms);
    let mut storeys: BTreeMap<i32, Vec<Vnum>> = BTreeMap::new();
    for (&vnum, spot) in &spots {
        storeys.entry(-spot[0]).or_default().push(vnum);
    }
    let mut body = String::new();
    let (mut top, mut width) = if purpose == Purpose::Picture { (70, 760) } else { (8, 2 * CELL[0]) };
    for (depth, vnums) in &storeys {
        let (west, east) = extent(vnums.iter().map(|vnum| spots[vnum][1]));
        let (north, south) = extent(vnums.iter().map(|vnum| spots[vnum][2]));
        let centre = |vnum: Vnum| {
            let [_, column, row] = spots[&vnum];
            [(column - west) * CELL[0] + CELL[0] / 2, top + 16 + (row - north) * CELL[1] + CELL[1] / 2]
        };
        let floor = match vnums.iter().map(|vnum| rooms[vnum].floor).max() {
            Some(floor @ 1..) => format!(", dungeon floor {floor}"),
            _ => String::new(),
        };
        let _ = writeln!(body, r#"<text class="heading" x="18" y="{}">Storey {}{floor}</text>"#, top + 16, -depth);
        for &vnum in vnums {
            for (way, exit) in rooms[&vnum].exits.iter().filter(|(way, _)| way.offset()[2] == 0) {
                let Some(to) = exit.to.filter(|to| spots.get(to).is_some_and(|spot| spot[0] == -depth)) else {
                    continue;
                };
                body += &exit_line(*way, exit, centre(vnum), centre(to));
            }
        }
        for vnum in vnums {
            body += &room_box(area, rooms[vnum], centre(*vnum), purpose);
        }
        width = width.max((east - west + 1) * CELL[0]);
        top += (south - north + 1) * CELL[1] + 24;
    }
    if purpose == Purpose::Page {
        // It shrinks to fit the page, as far as its words can still be read.
        let least = width * 2 / 3;
        return format!(
            "<svg class=\"map\" viewBox=\"0 0 {width} {top}\" style=\"min-width:{least}px;max-width:{width}px\" role=\"group\" aria-label=\"Map\"><style>{STYLE}</style>\n{body}</svg>"
        );
    }
    let zone = &area.atlas.zones[area.zone.0];
    let mut title = escaped(&zone.name);
    if let Some(levels) = &zone.levels {
        title += &format!(", levels {}-{}", levels.start(), levels.end());
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{top}\" viewBox=\"0 0 {width} {top}\">\n<title>{title}</title>\n\
         <style>{STYLE}</style>\n<rect class=\"page\" width=\"100%\" height=\"100%\"/>\n<text class=\"heading\" x=\"18\" y=\"28\">{title}</text>\n\
         <text class=\"key\" x=\"18\" y=\"50\">North is up. L: levels of mobiles. Dashes: a door. !: findings on the room or what spawns there; point at it to read them.</text>\n{body}</svg>\n"
    )
}

/// The lowest and the highest of some coordinates.
fn extent(coordinates: impl Iterator<Item = i32>) -> (i32, i32) {
    coordinates.fold((i32::MAX, i32::MIN), |(low, high), at| (low.min(at), high.max(at)))
}

/// The line for an exit, between the centres of two rooms.
fn exit_line(way: Direction, exit: &Exit, [x1, y1]: [i32; 2], [x2, y2]: [i32; 2]) -> String {
    let is_straight = [(x2 - x1).signum(), (y2 - y1).signum(), 0] == way.offset();
    let is_adjacent = (x2 - x1).abs() <= CELL[0] && (y2 - y1).abs() <= CELL[1];
    if is_straight && is_adjacent {
        let class = if exit.door.is_some() { "door" } else { "way" };
        return format!("<line class=\"{class}\" x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\"/>\n");
    }
    // A straight line would seem to join the rooms that it passes behind.
    let bend_x = x1.midpoint(x2) + (y2 - y1).abs().min(CELL[0] + 40);
    let bend_y = y1.midpoint(y2) + (x2 - x1).abs().min(CELL[1] + 30);
    format!("<path class=\"bent\" d=\"M{x1} {y1}Q{bend_x} {bend_y} {x2} {y2}\"/>\n")
}

/// The exits that no line shows, since they lead up, down or out of the area.
fn exits_off_the_plan(atlas: &Atlas, room: &RoomProto) -> Vec<String> {
    let mut ways = Vec::new();
    for (way, exit) in &room.exits {
        let Some(to) = exit.to else { continue };
        let leaves_area = atlas.rooms.get(&to).is_none_or(|there| there.zone != room.zone);
        if way.offset()[2] != 0 || leaves_area {
            ways.push(format!("{} {to}", way.short()));
        }
    }
    ways
}

fn room_box(area: &AreaContents, room: &RoomProto, [x, y]: [i32; 2], purpose: Purpose) -> String {
    let atlas = area.atlas;
    let mut own = area.findings_in(room);
    own.retain(|finding| finding.severity > Severity::Note);
    let mobile_levels: Vec<i32> = area.mobiles_in(room.vnum).map(|mobile| mobile.level).collect();
    let mut facts = vec![room.vnum.to_string()];
    if !mobile_levels.is_empty() {
        let (low, high) = extent(mobile_levels.into_iter());
        facts.push(if low == high { format!("L{low}") } else { format!("L{low}-{high}") });
    }
    if !own.is_empty() {
        facts.push(format!("! {}", own.len()));
    }
    let ways = exits_off_the_plan(atlas, room);
    let worst = own.iter().map(|finding| finding.severity).max();
    let class = worst.map_or("room".into(), |severity| severity.to_string());
    let marks = area.marks_of(room);
    let mut svg = format!(
        r#"<g class="{class}"><rect x="{}" y="{}" width="{}" height="{}" rx="6"/>"#,
        x - BOX[0] / 2,
        y - BOX[1] / 2,
        BOX[0],
        BOX[1]
    );
    for (line, at) in wrap(&Text::from(room.name.plain()), 18).iter().zip([y - 14, y - 1]) {
        let _ = write!(svg, r#"<text x="{x}" y="{at}">{}</text>"#, escaped(line.as_str()));
    }
    for (index, mark) in marks.iter().enumerate() {
        svg += &badge(*mark, [x - BOX[0] / 2 + 4 + BADGE[0] * index as i32, y - BOX[1] / 2 - BADGE[1] / 2]);
    }
    svg += &format!(
        "<text class=\"small\" x=\"{x}\" y=\"{}\">{}</text><text class=\"small\" x=\"{x}\" y=\"{}\">{}</text></g>\n",
        y + 13,
        facts.join(" · "),
        y + 26,
        ways.join(", ")
    );
    match purpose {
        Purpose::Picture => format!("<g><title>{}</title>{svg}</g>", escaped(&with_findings(room, &own))),
        Purpose::Page => {
            let label = escaped(&label_of(room, &marks, own.len()));
            format!("<a href=\"#room-{}\"><title>{label}</title>{svg}</a>", room.vnum)
        }
    }
}

/// A picture has nowhere else to show a room's findings.
fn with_findings(room: &RoomProto, findings: &[&Finding]) -> String {
    let mut hint = room.name.plain();
    for finding in findings {
        hint += &format!("\n{}: {}", finding.rule, finding.message);
    }
    hint
}

/// What a screen reader says of a room's link.
fn label_of(room: &RoomProto, marks: &[Mark], findings: usize) -> String {
    let mut label = vec![room.name.plain(), format!("room {}", room.vnum)];
    label.extend(marks.iter().map(ToString::to_string));
    if findings > 0 {
        label.push(words::count(findings, "finding"));
    }
    words::list(label)
}

/// A mark is a word as well as a colour, so that it needs no key.
fn badge(mark: Mark, [x, y]: [i32; 2]) -> String {
    let [width, height] = [BADGE[0] - 1, BADGE[1]];
    format!(
        r#"<g class="badge {mark}"><path d="M{x} {y}h{width}v{height}h-{width}z"/><text x="{}" y="{}">{mark}</text></g>"#,
        x + width / 2,
        y + 10
    )
}
