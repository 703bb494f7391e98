//! Likely slips in how rooms are joined.

use std::collections::HashSet;

use super::Judge;
use super::placements::Placements;
use crate::area::{Action, Atlas, Exit, Findings, RoomFlag, RoomProto, Severity};
use crate::rules::{Direction, DoorState, Vnum};

impl Atlas {
    /// Every room in which the areas, a class or a race may start a player. Some may be named twice, or not exist.
    pub(in crate::area) fn start_rooms(&self) -> impl Iterator<Item = Vnum> {
        let of_areas = self.zones.iter().flat_map(|zone| [zone.start_room, zone.newcomer_room]).flatten();
        let of_archetypes = self.rules.archetypes().filter_map(|archetype| archetype.start_room);
        of_areas.chain(of_archetypes).chain(self.start_room(None))
    }
}

/// Returns the rooms from which it has walked the world.
pub fn check(atlas: &Atlas, placements: &Placements, scripted: &HashSet<Vnum>, findings: &mut Findings) -> Vec<Vnum> {
    let mut locked = HashSet::new();
    let mut mazes = HashSet::new();
    for reset in atlas.zones.iter().flat_map(|zone| &zone.resets) {
        match reset.action {
            Action::Door { room, direction, state: DoorState::Locked } => {
                locked.insert((room, direction));
            }
            Action::Shuffle { room, .. } => {
                mazes.insert(room);
            }
            _ => {}
        }
    }
    let key_problem = |key: Option<Vnum>| match key {
        None => Some("has no key; name one, or leave it closed".into()),
        Some(key) if placements.has(key) || scripted.contains(&key) || !atlas.objects.contains_key(&key) => None,
        Some(key) => Some(format!("its key, object {key}, never loads; give the key a spawn")),
    };
    for room in atlas.rooms.values() {
        let mut judge = Judge { findings, source: &room.source, vnum: room.vnum, allow: &room.allow };
        for (&way, exit) in &room.exits {
            if let Some(door) = &exit.door
                && (door.reset_state == Some(DoorState::Locked) || locked.contains(&(room.vnum, way)))
                && let Some(why) = key_problem(door.key)
            {
                judge.warn_at("door-key", exit.line, format!("the door {way} is locked, and {why}"));
            }
            let Some(there) = exit.to.and_then(|to| atlas.rooms.get(&to)) else { continue };
            // The exits of a maze are shuffled, so they are not meant to match.
            let is_maze = mazes.contains(&room.vnum) || mazes.contains(&there.vnum);
            if !is_maze && let Some((rule, message)) = mismatch(room, way, exit, there) {
                judge.warn_at(rule, exit.line, message);
            }
        }
    }
    for object in atlas.objects.values().filter(|object| placements.has(object.vnum)) {
        if let Some(container) = object.container()
            && container.lid == Some(DoorState::Locked)
            && let Some(why) = key_problem(container.key)
        {
            let mut judge = Judge { findings, source: &object.source, vnum: object.vnum, allow: &object.allow };
            judge.warn("door-key", "container", format!("{} is locked, and {why}", object.name));
        }
    }
    reachability(atlas, scripted, findings)
}

/// The rule and the message, if the way back from `there` does not match the exit.
fn mismatch(room: &RoomProto, way: Direction, exit: &Exit, there: &RoomProto) -> Option<(&'static str, String)> {
    let to = there.vnum;
    let back_way = way.opposite();
    let back = there.exits.get(&back_way)?;
    let back_to = back.to?;
    if back_to != room.vnum {
        let message = format!(
            "{way} leads to room {to}, but {back_way} from there leads to {back_to}, not back; correct one of them"
        );
        return Some(("exit-mismatch", message));
    }
    let own = exit.door.as_ref()?;
    let difference = match &back.door {
        None => "is no door",
        // A difference between two doors is reported once, from the lower room.
        Some(_) if room.vnum >= to => return None,
        Some(other) if both_set_and_differ(own.key, other.key) => "has another key",
        Some(other) if both_set_and_differ(own.reset_state, other.reset_state) => "has another state",
        Some(_) => return None,
    };
    let message = format!("the other side of the door {way}, in room {to}, {difference}; write both sides alike");
    Some(("door-mismatch", message))
}

fn both_set_and_differ<T: PartialEq>(one: Option<T>, other: Option<T>) -> bool {
    one.is_some() && other.is_some() && one != other
}

/// An area that nothing leads into is said once, and then walked from its first room.
fn reachability(atlas: &Atlas, scripted: &HashSet<Vnum>, findings: &mut Findings) -> Vec<Vnum> {
    let mut reached = HashSet::new();
    let walk = |reached: &mut HashSet<Vnum>, mut frontier: Vec<Vnum>| {
        while let Some(vnum) = frontier.pop() {
            let Some(room) = atlas.rooms.get(&vnum) else { continue };
            if reached.insert(vnum) {
                frontier.extend(room.ways_out());
            }
        }
    };
    let through_portals = atlas.objects.values().filter_map(|object| object.portal()?.room());
    let mut roots: Vec<Vnum> = atlas.start_rooms().chain(through_portals).collect();
    roots.extend(atlas.dungeons.iter().flat_map(|dungeon| dungeon.patterns()));
    roots.extend(scripted);
    walk(&mut reached, roots.clone());
    let mut entered = vec![false; atlas.zones.len()];
    for vnum in &reached {
        entered[atlas.rooms[vnum].zone.0] = true;
    }
    for room in atlas.rooms.values() {
        if !entered[room.zone.0] && !reached.contains(&room.vnum) {
            let zone = &atlas.zones[room.zone.0];
            let message = format!(
                "no way leads from the start room into {}; add an exit when it is ready for players",
                zone.name
            );
            findings.add(Severity::Note, "unlinked-area", &zone.source, None, message);
            walk(&mut reached, vec![room.vnum]);
            roots.push(room.vnum);
        }
        entered[room.zone.0] = true;
    }
    for room in atlas.rooms.values().filter(|room| !reached.contains(&room.vnum) && !room.has(RoomFlag::StaffOnly)) {
        let message = format!("no way leads to {}; add an exit into it, or flag it \"staff-only\"", room.name.plain());
        let mut judge = Judge { findings, source: &room.source, vnum: room.vnum, allow: &room.allow };
        judge.warn("unreachable-room", "vnum", message);
    }
    roots
}
