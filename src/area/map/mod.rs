//! An area as a map: where its rooms lie by the compass, what is in each, and the drawing.

mod contents;
mod svg;

use std::collections::{BTreeMap, HashSet, VecDeque};

pub use contents::{AreaContents, Mark, with_chance};
pub use svg::{Purpose, draw};

use super::{Atlas, RoomProto, ZoneId};
use crate::rules::{Direction, Vnum};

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
