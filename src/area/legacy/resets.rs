//! What the resets of the whole family have in common.

use std::collections::BTreeMap;
use std::sync::Arc;

use enumset::EnumSet;

use super::dialect::circle;
use super::hints::Topic;
use super::protos;
use super::reader::Reader;
use super::scan::values::nth;
use super::signs::{self, Sign};
use super::written::Code;
use crate::area::{Action, Atlas, Door, Load, ObjectProto, Reset, Wearing, Zone};
use crate::rules::{DoorState, Slot, Vnum};

/// With fewer objects worn than this, their positions say nothing of a game's numbering.
const MANY_WORN: usize = 30;

/// Where the position of an `E` has the object worn.
pub fn wearing(position: Code, reader: &mut Reader) -> Wearing {
    // ACK!MUD has renumbered its positions, and its areas have some of each numbering.
    if reader.inferred.has_acks_wear {
        return Wearing::WhereItFits;
    }
    let slot = reader.choice(reader.dialect.tables().slots, position);
    if slot.is_none() {
        reader.unworn.insert((reader.source.file.clone(), reader.source.line));
    }
    slot.map_or(Wearing::No, Wearing::In)
}

fn things_in(zone: &Zone) -> impl Iterator<Item = &Load> {
    zone.resets
        .iter()
        .flat_map(|reset| if let Action::Mobile { things, .. } = &reset.action { &things[..] } else { &[] })
}

/// Settles where each thing is worn, once the objects are known.
pub fn mend_positions(first_zone: usize, atlas: &mut Atlas, reader: &mut Reader) {
    notice_renumbering(first_zone, atlas, reader);
    for zone in atlas.zones[first_zone..].iter_mut().map(Arc::make_mut) {
        for reset in &mut zone.resets {
            let Action::Mobile { things, .. } = &mut reset.action else { continue };
            if things.iter().any(|load| load.wearing == Wearing::WhereItFits) {
                give_free_slots(things, &atlas.objects);
            }
        }
    }
}

/// The native format can say "where it fits" only before anything is carried, so the slots are chosen here.
fn give_free_slots(things: &mut [Load], objects: &BTreeMap<Vnum, Arc<ObjectProto>>) {
    let slot_of = |load: &Load| if let Wearing::In(slot) = load.wearing { Some(slot) } else { None };
    let mut taken: EnumSet<Slot> = things.iter().filter_map(slot_of).collect();
    for load in things.iter_mut().filter(|load| load.wearing == Wearing::WhereItFits) {
        let object = objects.get(&load.object);
        let free = object.and_then(|object| object.natural_slots().find(|&slot| !taken.contains(slot)));
        taken.extend(free);
        load.wearing = free.map_or(Wearing::No, Wearing::In);
    }
}

/// Mobiles are seldom made to wear a thing where it does not go. If most are, the game has renumbered its positions,
/// and each thing is worn where it fits.
fn notice_renumbering(first_zone: usize, atlas: &mut Atlas, reader: &mut Reader) {
    let Atlas { zones, objects, .. } = atlas;
    let fits = |load: &Load| match (load.wearing, objects.get(&load.object)) {
        (Wearing::In(slot), Some(object)) => Some(object.slots().any(|own| own == slot)),
        _ => None,
    };
    let worn = || {
        zones[first_zone..]
            .iter()
            .flat_map(|zone| things_in(zone).filter_map(move |load| Some((zone, load, fits(load)?))))
    };
    let all = worn().count();
    let misplaced = worn().filter(|&(_, _, fits)| !fits).count();
    let is_told = reader.hints.has_any(Topic::WearPositions) || reader.hints.accept.contains(&Sign::Resets);
    if is_told || all < MANY_WORN || misplaced * 5 <= all * 2 {
        return;
    }
    let Some((zone, load, _)) = worn().find(|&(_, _, fits)| !fits) else { return };
    reader.enter_file(&zone.source.at(load.when.line), reader.dialect);
    let what = format!(
        "{misplaced} of {all} resets have an object worn where its wear flags do not allow, so each is worn where it fits"
    );
    signs::report(reader, Sign::Resets, false, &what);
    reader.unknown.retain(|(topic, _), _| *topic != Topic::WearPositions);
    for zone in zones[first_zone..].iter_mut().map(Arc::make_mut) {
        for reset in &mut zone.resets {
            let Action::Mobile { things, .. } = &mut reset.action else { continue };
            for load in things {
                if fits(load) == Some(false) || reader.unworn.contains(&(zone.source.file.clone(), load.when.line)) {
                    load.wearing = Wearing::WhereItFits;
                }
            }
        }
    }
}

/// Gives the object to the latest mobile.
pub fn give(load: Load, resets: &mut [Reset], reader: &mut Reader) {
    let mut actions = resets.iter_mut().map(|reset| &mut reset.action);
    match actions.rfind(|action| matches!(action, Action::Mobile { .. })) {
        Some(Action::Mobile { things, .. }) => things.push(load),
        _ => reader.warn(format!("this comes before any mobile, so nobody gets object {}", load.object)),
    }
}

/// A `D`, unless its direction or its state is unknown.
pub fn door(room: Vnum, direction: i64, state: i64, reader: &mut Reader) -> Option<Action> {
    if reader.dialect.is_smaug() && direction == protos::SOMEWHERE {
        reader.no_effect("the door of a passage");
        return None;
    }
    let direction = protos::direction(Code::Number(direction), reader)?;
    let Some(state) = nth(&circle::DOOR_STATES, state) else {
        reader.warn_once(format!("there is no state {state} for a door, so the reset is passed over"));
        return None;
    };
    Some(Action::Door { room, direction, state })
}

/// In CircleMUD a `D` shuts an exit even if it has no door, so such an exit is given one.
pub fn add_missing_doors(first_zone: usize, atlas: &mut Atlas) {
    for reset in atlas.zones[first_zone..].iter().flat_map(|zone| &zone.resets) {
        let Action::Door { room, direction, state: DoorState::Closed | DoorState::Locked } = reset.action else {
            continue;
        };
        let Some(room) = atlas.rooms.get_mut(&room) else { continue };
        if room.exits.get(&direction).is_some_and(|exit| exit.door.is_none()) {
            let door = Door { keywords: "door".into(), key: None, pickproof: false, hidden: false, reset_state: None };
            Arc::make_mut(room).exits.entry(direction).and_modify(|exit| exit.door = Some(door.into()));
        }
    }
}
