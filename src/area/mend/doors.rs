//! Makes the two sides of a door agree. The side that says more, or shuts tighter, is taken to be the one meant.

use toml_edit::Value;

use super::{Fix, Mender, splice};
use crate::area::{Door, Exit, RoomProto, Series};
use crate::rules::{Direction, DoorState, Named, Vnum};

#[derive(Clone, Copy)]
struct Side<'a> {
    room: &'a RoomProto,
    way: Direction,
    door: Option<&'a Door>,
}

pub fn fix(mender: &Mender, vnum: Vnum, finding: usize) -> Option<Fix> {
    let rooms = &mender.loaded.atlas.rooms;
    let room = rooms.get(&vnum)?;
    let line = mender.loaded.findings[finding].line;
    // Several exits may share a line.
    let mut on_the_line = room.exits.iter().filter(|(_, exit)| exit.line == line && exit.door.is_some());
    on_the_line.find_map(|(&way, exit): (&Direction, &Exit)| {
        let there = rooms.get(&exit.to?)?;
        let back = there.exits.get(&way.opposite()).filter(|back| back.to == Some(vnum))?;
        let near = Side { room, way, door: exit.door.as_deref() };
        let far = Side { room: there, way: way.opposite(), door: back.door.as_deref() };
        if there.allow.contains_key("door-mismatch") || mender.doubts.has_misread(Series::Room, vnum) {
            return None;
        }
        let meant = meant_door(mender, near.door?, far.door);
        // If both sides must change, the next round has the other.
        [far, near].into_iter().find_map(|side| make_like(mender, side, &meant, finding))
    })
}

fn meant_door(mender: &Mender, near: &Door, far: Option<&Door>) -> Door {
    let Some(far) = far else { return near.clone() };
    let (tighter, other) = if far.reset_state > near.reset_state { (far, near) } else { (near, far) };
    let loads = |key: &Vnum| mender.placements.has(*key);
    let key = tighter.key.filter(loads).or(other.key.filter(loads)).or(tighter.key).or(other.key);
    Door { key, ..tighter.clone() }
}

/// The fix that makes one side like the door that is meant, unless it is so already.
fn make_like(mender: &Mender, Side { room, way, door }: Side, meant: &Door, finding: usize) -> Option<Fix> {
    let mut wanted: Vec<(&str, Value)> = Vec::new();
    if door.is_none() {
        wanted.push(("door", meant.keywords.as_str().into()));
    }
    let state = door.map_or(Some(DoorState::Open), |door| door.reset_state);
    if let Some(meant_state) = meant.reset_state.filter(|&meant| state.is_some_and(|own| own != meant)) {
        wanted.push(("state", meant_state.name().into()));
    }
    let key = door.and_then(|door| door.key);
    // A side with no key has none of its own to disagree with, so it gets one only if it changes anyway.
    if let Some(meant_key) = meant.key.filter(|&meant| key != Some(meant) && (key.is_some() || !wanted.is_empty())) {
        wanted.push(("key", meant_key.into()));
    }
    if door.is_none() && meant.pickproof {
        wanted.push(("pickproof", true.into()));
    }
    if wanted.is_empty() {
        return None;
    }

    let exits = mender.table(Series::Room, room.vnum)?.get("exits")?;
    let exit = exits.children().find(|exit| Direction::from_name(exit.name()) == Some(way))?;
    let pair = |(key, value): &(&str, Value)| format!("{key} = {value}");
    let all_pairs = wanted.iter().map(pair).collect::<Vec<_>>().join(", ");
    let mut splices = Vec::new();
    if exit.is_table() {
        let mut new_pairs = Vec::new();
        for entry in &wanted {
            match exit.get(entry.0) {
                Some(node) => splices.push(splice::set(node, entry.1.to_string())),
                None => new_pairs.push(pair(entry)),
            }
        }
        if !new_pairs.is_empty() {
            splices.push(splice::add_pairs(exit, &new_pairs)?);
        }
    } else {
        splices.push(splice::set(exit, format!("{{ to = {}, {all_pairs} }}", exit.raw())));
    }
    let summary = format!("the exit {way} of room {}: {all_pairs}, as on its other side", room.vnum);
    Some(Fix { file: room.source.file.clone(), summary, splices, findings: vec![finding] })
}
