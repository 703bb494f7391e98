//! An area as an SVG: a plan for each storey, laid out by the compass.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::fmt::Write;

use super::{Action, Atlas, Finding, RoomProto, Severity, ZoneId};
use crate::rules::{Direction, Vnum};
use crate::text::{Text, wrap};

const CELL: [i32; 2] = [160, 104];
const BOX: [i32; 2] = [124, 68];
const STYLE: &str = "text{font:11px sans-serif;fill:#222;text-anchor:middle}.heading{font:bold 16px sans-serif;text-anchor:start}\
    .key{text-anchor:start}.small{font-size:9px;fill:#555}rect{fill:#f4f1e8;stroke:#555}.page{fill:#fff;stroke:none}\
    .warning rect{fill:#ffe9a8;stroke:#a66a00;stroke-width:3}.error rect{fill:#ffd0d0;stroke:#b00020;stroke-width:3}\
    line{stroke:#555;stroke-width:2}.door{stroke:#8a4b00;stroke-dasharray:4 3;stroke-width:3}.bent{stroke:#4a78c0;stroke-width:1;fill:none}";

/// Storey, column and row.
pub type Spot = [i32; 3];

fn rooms_of(atlas: &Atlas, zone: ZoneId) -> BTreeMap<Vnum, &RoomProto> {
    atlas.rooms.values().filter(|room| room.zone == zone).map(|room| (room.vnum, &**room)).collect()
}

pub fn plan(atlas: &Atlas, zone: ZoneId) -> BTreeMap<Vnum, Spot> {
    lay_out(&rooms_of(atlas, zone))
}

/// Each part that is joined to no other goes to the east of those before it.
fn lay_out(rooms: &BTreeMap<Vnum, &RoomProto>) -> BTreeMap<Vnum, Spot> {
    let mut links: BTreeMap<Vnum, Vec<(Direction, Vnum)>> = BTreeMap::new();
    for room in rooms.values() {
        for (way, to) in
            room.exits.iter().filter_map(|(&way, exit)| Some((way, exit.to.filter(|to| rooms.contains_key(to))?)))
        {
            links.entry(room.vnum).or_default().push((way, to));
            links.entry(to).or_default().push((way.opposite(), room.vnum));
        }
    }
    let (mut spots, mut taken, mut east) = (BTreeMap::new(), HashSet::new(), 0);
    for &first in rooms.keys() {
        let mut frontier = VecDeque::from([(first, [0, east, 0], [0, 1, 0])]);
        while let Some((vnum, mut spot, onwards)) = frontier.pop_front() {
            if spots.contains_key(&vnum) {
                continue;
            }
            while !taken.insert(spot) {
                spot = [spot[0], spot[1] + onwards[1], spot[2] + onwards[2]];
            }
            spots.insert(vnum, spot);
            east = east.max(spot[1] + 1);
            for &(way, to) in links.get(&vnum).into_iter().flatten() {
                let [x, y, up] = way.offset();
                let onwards = if up == 0 { [0, x, y] } else { [0, 1, 0] };
                frontier.push_back((to, [spot[0] + up, spot[1] + x, spot[2] + y], onwards));
            }
        }
    }
    spots
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn draw(atlas: &Atlas, zone: ZoneId, findings: &[Finding]) -> String {
    let rooms = rooms_of(atlas, zone);
    let spots = lay_out(&rooms);
    let mut storeys: BTreeMap<i32, Vec<Vnum>> = BTreeMap::new();
    spots.iter().for_each(|(&vnum, spot)| storeys.entry(-spot[0]).or_default().push(vnum));
    let (mut body, mut top, mut width) = (String::new(), 70, 760);
    for (depth, vnums) in &storeys {
        let extent = |axis: usize| {
            vnums
                .iter()
                .map(|vnum| spots[vnum][axis])
                .fold((i32::MAX, i32::MIN), |(low, high), at| (low.min(at), high.max(at)))
        };
        let ((west, east), (north, south)) = (extent(1), extent(2));
        let centre = |vnum: Vnum| {
            [
                (spots[&vnum][1] - west) * CELL[0] + CELL[0] / 2,
                top + 16 + (spots[&vnum][2] - north) * CELL[1] + CELL[1] / 2,
            ]
        };
        let floor = vnums
            .iter()
            .map(|vnum| rooms[vnum].floor)
            .max()
            .filter(|&floor| floor > 0)
            .map_or(String::new(), |floor| format!(", dungeon floor {floor}"));
        let _ = writeln!(body, r#"<text class="heading" x="18" y="{}">Storey {}{floor}</text>"#, top + 16, -depth);
        for &vnum in vnums {
            for (way, exit) in rooms[&vnum].exits.iter().filter(|(way, _)| way.offset()[2] == 0) {
                let Some(to) = exit.to.filter(|to| spots.get(to).is_some_and(|spot| spot[0] == -depth)) else {
                    continue;
                };
                let ([x1, y1], [x2, y2]) = (centre(vnum), centre(to));
                let is_straight = [(x2 - x1).signum(), (y2 - y1).signum(), 0] == way.offset();
                if (x2 - x1).abs() > CELL[0] || (y2 - y1).abs() > CELL[1] || !is_straight {
                    // A straight line would seem to join the rooms that it passes behind.
                    let (bend_x, bend_y) = (
                        x1.midpoint(x2) + (y2 - y1).abs().min(CELL[0] + 40),
                        y1.midpoint(y2) + (x2 - x1).abs().min(CELL[1] + 30),
                    );
                    let _ = writeln!(body, r#"<path class="bent" d="M{x1} {y1}Q{bend_x} {bend_y} {x2} {y2}"/>"#);
                    continue;
                }
                let class = if exit.door.is_some() { "door" } else { "way" };
                let _ = writeln!(body, r#"<line class="{class}" x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}"/>"#);
            }
        }
        vnums.iter().for_each(|vnum| body += &room_box(atlas, rooms[vnum], centre(*vnum), findings));
        width = width.max((east - west + 1) * CELL[0]);
        top += (south - north + 1) * CELL[1] + 24;
    }
    let zone = &atlas.zones[zone.0];
    let title = escaped(&zone.name)
        + &zone.levels.as_ref().map_or(String::new(), |levels| format!(", levels {}-{}", levels.start(), levels.end()));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{top}\" viewBox=\"0 0 {width} {top}\">\n<title>{title}</title>\n\
         <style>{STYLE}</style>\n<rect class=\"page\" width=\"100%\" height=\"100%\"/>\n<text class=\"heading\" x=\"18\" y=\"28\">{title}</text>\n\
         <text class=\"key\" x=\"18\" y=\"50\">North is up. L: levels of mobiles. Dashes: a door. !: findings on the room or what spawns there; point at it to read them.</text>\n{body}</svg>\n"
    )
}

fn room_box(atlas: &Atlas, room: &RoomProto, [x, y]: [i32; 2], findings: &[Finding]) -> String {
    let (mut sources, mut levels) = (vec![(&room.source, room.vnum)], Vec::new());
    for reset in &atlas.zones[room.zone.0].resets {
        let object = match reset.action {
            Action::Mobile { mobile, room: place, .. } if place == room.vnum => {
                atlas.mobiles.get(&mobile).into_iter().for_each(|mobile| {
                    sources.push((&mobile.source, mobile.vnum));
                    levels.push(mobile.level);
                });
                None
            }
            Action::Object { object, room: place, .. } if place == Some(room.vnum) => Some(object),
            _ => continue,
        };
        let objects = object.into_iter().chain(reset.loads().into_iter().map(|load| load.object));
        sources.extend(objects.filter_map(|vnum| atlas.objects.get(&vnum)).map(|object| (&object.source, object.vnum)));
    }
    let is_about = |finding: &&Finding| {
        finding.severity > Severity::Note && sources.iter().any(|&(source, vnum)| finding.is_about(source, vnum))
    };
    let own: Vec<&Finding> = findings.iter().filter(is_about).collect();
    let mut facts = vec![room.vnum.to_string()];
    facts.extend(
        levels
            .iter()
            .min()
            .zip(levels.iter().max())
            .map(|(low, high)| if low == high { format!("L{low}") } else { format!("L{low}-{high}") }),
    );
    facts.extend((!own.is_empty()).then(|| format!("! {}", own.len())));
    let is_off_the_plan =
        |way: Direction, to: Vnum| way.offset()[2] != 0 || atlas.rooms.get(&to).is_none_or(|to| to.zone != room.zone);
    let ways: Vec<String> = room
        .exits
        .iter()
        .filter_map(|(&way, exit)| {
            exit.to.filter(|&to| is_off_the_plan(way, to)).map(|to| format!("{} {to}", way.short()))
        })
        .collect();
    let class = own.iter().map(|finding| finding.severity).max().map_or("room".into(), |severity| severity.to_string());
    let hint =
        own.iter().fold(room.name.plain(), |hint, finding| format!("{hint}\n{}: {}", finding.rule, finding.message));
    let mut svg = format!(
        r#"<g class="{class}"><title>{}</title><rect x="{}" y="{}" width="{}" height="{}" rx="6"/>"#,
        escaped(&hint),
        x - BOX[0] / 2,
        y - BOX[1] / 2,
        BOX[0],
        BOX[1]
    );
    for (line, at) in wrap(&Text::from(room.name.plain()), 18).iter().zip([y - 17, y - 4]) {
        let _ = write!(svg, r#"<text x="{x}" y="{at}">{}</text>"#, escaped(line.as_str()));
    }
    svg + &format!(
        "<text class=\"small\" x=\"{x}\" y=\"{}\">{}</text><text class=\"small\" x=\"{x}\" y=\"{}\">{}</text></g>\n",
        y + 13,
        facts.join(" · "),
        y + 26,
        ways.join(", ")
    )
}
