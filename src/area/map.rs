//! An area as an SVG: a plan for each storey, laid out by the compass.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::fmt::Write;

use super::{Action, Atlas, Exit, Finding, RoomProto, Severity, Source, ZoneId};
use crate::rules::{Direction, Vnum};
use crate::text::words::escaped;
use crate::text::{Text, wrap};

const CELL: [i32; 2] = [160, 104];
const BOX: [i32; 2] = [124, 68];
const STYLE: &str = "text{font:11px sans-serif;fill:#222;text-anchor:middle}.heading{font:bold 16px sans-serif;text-anchor:start}\
    .key{text-anchor:start}.small{font-size:9px;fill:#555}rect{fill:#f4f1e8;stroke:#555}.page{fill:#fff;stroke:none}\
    .warning rect{fill:#ffe9a8;stroke:#a66a00;stroke-width:3}.error rect{fill:#ffd0d0;stroke:#b00020;stroke-width:3}\
    line{stroke:#555;stroke-width:2}.door{stroke:#8a4b00;stroke-dasharray:4 3;stroke-width:3}.bent{stroke:#4a78c0;stroke-width:1;fill:none}";

/// A room's place on the plan: its storey, column and row.
pub type Spot = [i32; 3];

fn rooms_of(atlas: &Atlas, zone: ZoneId) -> BTreeMap<Vnum, &RoomProto> {
    atlas.rooms.values().filter(|room| room.zone == zone).map(|room| (room.vnum, &**room)).collect()
}

/// The place of each of the area's rooms.
pub fn plan(atlas: &Atlas, zone: ZoneId) -> BTreeMap<Vnum, Spot> {
    lay_out(&rooms_of(atlas, zone))
}

/// Gives each room a place. Each part that is joined to no other goes to the east of those before it.
fn lay_out(rooms: &BTreeMap<Vnum, &RoomProto>) -> BTreeMap<Vnum, Spot> {
    let mut links: BTreeMap<Vnum, Vec<(Direction, Vnum)>> = BTreeMap::new();
    for room in rooms.values() {
        for (&way, exit) in &room.exits {
            let Some(to) = exit.to.filter(|to| rooms.contains_key(to)) else { continue };
            links.entry(room.vnum).or_default().push((way, to));
            links.entry(to).or_default().push((way.opposite(), room.vnum));
        }
    }
    let mut spots = BTreeMap::new();
    let mut taken = HashSet::new();
    let mut east = 0;
    for &first in rooms.keys() {
        let mut frontier = VecDeque::from([(first, [0, east, 0], [0, 1, 0])]);
        while let Some((vnum, mut spot, onwards)) = frontier.pop_front() {
            if spots.contains_key(&vnum) {
                continue;
            }
            // A room whose place is taken is pushed further along the way that led to it.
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

pub fn draw(atlas: &Atlas, zone: ZoneId, findings: &[Finding]) -> String {
    let rooms = rooms_of(atlas, zone);
    let spots = lay_out(&rooms);
    let mut storeys: BTreeMap<i32, Vec<Vnum>> = BTreeMap::new();
    for (&vnum, spot) in &spots {
        storeys.entry(-spot[0]).or_default().push(vnum);
    }
    let mut body = String::new();
    let mut top = 70;
    let mut width = 760;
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
            body += &room_box(atlas, rooms[vnum], centre(*vnum), findings);
        }
        width = width.max((east - west + 1) * CELL[0]);
        top += (south - north + 1) * CELL[1] + 24;
    }
    let zone = &atlas.zones[zone.0];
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

/// What the resets put in a room.
#[derive(Default)]
struct Spawned<'a> {
    /// Where each of the mobiles and objects is written, with its vnum.
    sources: Vec<(&'a Source, Vnum)>,
    mobile_levels: Vec<i32>,
}

fn spawned_in<'a>(atlas: &'a Atlas, room: &RoomProto) -> Spawned<'a> {
    let mut spawned = Spawned::default();
    for reset in &atlas.zones[room.zone.0].resets {
        let mut objects = Vec::new();
        match reset.action {
            Action::Mobile { mobile, room: place, .. } if place == room.vnum => {
                if let Some(mobile) = atlas.mobiles.get(&mobile) {
                    spawned.sources.push((&mobile.source, mobile.vnum));
                    spawned.mobile_levels.push(mobile.level);
                }
            }
            Action::Object { object, room: place, .. } if place == Some(room.vnum) => objects.push(object),
            _ => continue,
        }
        objects.extend(reset.loads().iter().map(|load| load.object));
        for object in objects.iter().filter_map(|vnum| atlas.objects.get(vnum)) {
            spawned.sources.push((&object.source, object.vnum));
        }
    }
    spawned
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

fn room_box(atlas: &Atlas, room: &RoomProto, [x, y]: [i32; 2], findings: &[Finding]) -> String {
    let Spawned { mut sources, mobile_levels } = spawned_in(atlas, room);
    sources.push((&room.source, room.vnum));
    let is_about = |finding: &&Finding| {
        finding.severity > Severity::Note && sources.iter().any(|&(source, vnum)| finding.is_about(source, vnum))
    };
    let own: Vec<&Finding> = findings.iter().filter(is_about).collect();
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
    let mut hint = room.name.plain();
    for finding in &own {
        hint += &format!("\n{}: {}", finding.rule, finding.message);
    }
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
