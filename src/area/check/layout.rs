//! Likely slips in how rooms are joined.

use std::collections::HashSet;

use super::Judge;
use super::placements::Placements;
use crate::area::{Action, Atlas, Door, Exit, Findings, RoomFlag, RoomProto, Severity};
use crate::rules::{Direction, DoorState, Vnum};

pub fn check(atlas: &Atlas, placements: &Placements, scripted: &HashSet<Vnum>, findings: &mut Findings) {
    let (mut locked, mut mazes) = (HashSet::new(), HashSet::new());
    for reset in atlas.zones.iter().flat_map(|zone| &zone.resets) {
        match reset.action {
            Action::Door { room, direction, state: DoorState::Locked } => drop(locked.insert((room, direction))),
            Action::Shuffle { room, .. } => drop(mazes.insert(room)),
            _ => {}
        }
    }
    let lacking = |key: Option<Vnum>| match key {
        None => Some("has no key; name one, or leave it closed".into()),
        Some(key) if placements.contains_key(&key) || scripted.contains(&key) || !atlas.objects.contains_key(&key) => {
            None
        }
        Some(key) => Some(format!("its key, object {key}, never loads; give the key a spawn")),
    };
    for room in atlas.rooms.values() {
        let mut judge = Judge { findings, source: &room.source, vnum: room.vnum, allow: &room.allow };
        for (&way, exit) in &room.exits {
            let is_locked =
                |door: &&Door| door.reset_state == Some(DoorState::Locked) || locked.contains(&(room.vnum, way));
            if let Some(why) = exit.door.as_ref().filter(is_locked).and_then(|door| lacking(door.key)) {
                judge.warn_at("door-key", exit.line, format!("the door {way} is locked, and {why}"));
            }
            let there = exit
                .to
                .filter(|to| !mazes.contains(to) && !mazes.contains(&room.vnum))
                .and_then(|to| atlas.rooms.get(&to));
            if let Some((rule, message)) = there.and_then(|there| mismatch(room, way, exit, there)) {
                judge.warn_at(rule, exit.line, message);
            }
        }
    }
    for object in atlas.objects.values().filter(|object| placements.contains_key(&object.vnum)) {
        if let Some(why) = object
            .container()
            .filter(|container| container.lid == Some(DoorState::Locked))
            .and_then(|container| lacking(container.key))
        {
            let mut judge = Judge { findings, source: &object.source, vnum: object.vnum, allow: &object.allow };
            judge.warn("door-key", "container", format!("{} is locked, and {why}", object.name));
        }
    }
    reachability(atlas, scripted, findings);
}

fn mismatch(room: &RoomProto, way: Direction, exit: &Exit, there: &RoomProto) -> Option<(&'static str, String)> {
    let (to, back_way) = (there.vnum, way.opposite());
    let back = there.exits.get(&back_way)?;
    let back_to = back.to?;
    if back_to != room.vnum {
        let message = format!(
            "{way} leads to room {to}, but {back_way} from there leads to {back_to}, not back; correct one of them"
        );
        return Some(("exit-mismatch", message));
    }
    let difference = match (exit.door.as_ref()?, &back.door) {
        (_, None) => "is no door",
        (own, Some(other)) if own.key != other.key && room.vnum < to && own.key.and(other.key).is_some() => {
            "has another key"
        }
        (own, Some(other))
            if own.reset_state != other.reset_state
                && room.vnum < to
                && own.reset_state.and(other.reset_state).is_some() =>
        {
            "has another state"
        }
        _ => return None,
    };
    Some((
        "door-mismatch",
        format!("the other side of the door {way}, in room {to}, {difference}; write both sides alike"),
    ))
}

/// An area that nothing leads into is said once, and then walked from its first room.
fn reachability(atlas: &Atlas, scripted: &HashSet<Vnum>, findings: &mut Findings) {
    let mut reached = HashSet::new();
    let walk = |reached: &mut HashSet<Vnum>, mut frontier: Vec<Vnum>| {
        while let Some(vnum) = frontier.pop() {
            let room = atlas.rooms.get(&vnum).filter(|_| reached.insert(vnum));
            frontier.extend(room.into_iter().flat_map(|room| room.exits.values().filter_map(|exit| exit.to)));
        }
    };
    let starts = atlas.zones.iter().filter_map(|zone| zone.start_room).chain(atlas.start_room(None));
    walk(&mut reached, starts.collect());
    walk(&mut reached, scripted.iter().copied().collect());
    let mut entered = vec![false; atlas.zones.len()];
    reached.iter().for_each(|vnum| entered[atlas.rooms[vnum].zone.0] = true);
    for room in atlas.rooms.values() {
        if !std::mem::replace(&mut entered[room.zone.0], true) && !reached.contains(&room.vnum) {
            let zone = &atlas.zones[room.zone.0];
            let message = format!(
                "no way leads from the start room into {}; add an exit when it is ready for players",
                zone.name
            );
            findings.add(Severity::Note, "unlinked-area", &zone.source, None, message);
            walk(&mut reached, vec![room.vnum]);
        }
    }
    for room in atlas.rooms.values().filter(|room| !reached.contains(&room.vnum) && !room.has(RoomFlag::StaffOnly)) {
        let message = format!("no way leads to {}; add an exit into it, or flag it \"staff-only\"", room.name.plain());
        Judge { findings, source: &room.source, vnum: room.vnum, allow: &room.allow }.warn(
            "unreachable-room",
            "vnum",
            message,
        );
    }
}
