//! Resets that cannot do what they say. What names a missing vnum is left to `references`.

use std::collections::{HashMap, HashSet};

use enumset::EnumSet;

use super::placements::{Placements, Site};
use crate::area::{Action, Atlas, Condition, Findings, Load, ObjectProto, OwnerKind, Reset, Wearing, Zone};
use crate::rules::{Direction, DoorState, Slot, Vnum};

pub fn check(atlas: &Atlas, placements: &Placements, scripted: &HashSet<Vnum>, findings: &mut Findings) {
    let mut in_the_world = scripted.clone();
    for (object, places) in placements.iter() {
        // What a shop, a quest or the kit hands out is a player's at once, and no reset fills a player's bag.
        if places.iter().any(|place| matches!(place.site, Site::Mobile(_) | Site::Room(_) | Site::Container(_))) {
            in_the_world.insert(object);
        }
    }
    for zone in &atlas.zones {
        let mut walk = Walk {
            atlas,
            zone,
            in_the_world: &in_the_world,
            findings,
            mobiles: HashMap::new(),
            mobiles_by_room: HashMap::new(),
            has_mobile: false,
            has_object: false,
        };
        for (index, reset) in zone.resets.iter().enumerate() {
            walk.reset(reset, index == 0);
        }
    }
}

/// One walk through a zone's resets, in their order.
struct Walk<'a> {
    atlas: &'a Atlas,
    zone: &'a Zone,
    /// The objects that a reset or a script makes.
    in_the_world: &'a HashSet<Vnum>,
    findings: &'a mut Findings,
    /// How many of each mobile the resets so far are sure to have made.
    mobiles: HashMap<Vnum, u32>,
    /// The same, by mobile and room.
    mobiles_by_room: HashMap<(Vnum, Vnum), u32>,
    /// Whether any reset so far loads a mobile.
    has_mobile: bool,
    /// Whether any reset so far loads an object.
    has_object: bool,
}

impl Walk<'_> {
    fn warn(&mut self, when: Condition, vnum: Option<Vnum>, message: String) {
        self.findings.warning("reset-fails", &self.zone.source.at(when.line), vnum, message);
    }

    fn reset(&mut self, reset: &Reset, is_first: bool) {
        let when = reset.when;
        if is_first && when.chained {
            let way_out = if self.zone.source.keys.is_some() { "take out 'chained'" } else { "set its if-flag to 0" };
            let message = format!("the reset runs only if the one before it worked, but it is the first; {way_out}");
            self.warn(when, None, message);
        }
        match reset.action {
            Action::Mobile { mobile, room, count, room_limit, ref things } => {
                self.has_mobile = true;
                self.mobile(when, mobile, room, count.unwrap_or(1), room_limit);
                self.equipment(things);
                self.loads(things);
            }
            Action::Object { object, room, ref contents, .. } => {
                if room.is_none() {
                    self.warn(when, Some(object), format!("object {object} has no room, so it never loads; name one"));
                }
                self.object(when, object, 1);
                self.contents(object, contents);
            }
            Action::Put { object, container, up_to } => {
                self.object(when, object, up_to.unwrap_or(1));
                self.put(when, object, container);
            }
            Action::Door { room, direction, state } => self.door(when, room, direction, state),
            Action::Attach { owner, room, .. } | Action::Variable { owner, room, .. } => self.owner(when, owner, room),
            Action::Shuffle { .. } | Action::Remove { .. } => {}
        }
    }

    fn mobile(&mut self, when: Condition, mobile: Vnum, room: Vnum, count: u32, room_limit: Option<u32>) {
        let in_world = self.mobiles.get(&mobile).copied().unwrap_or(0);
        let in_room = self.mobiles_by_room.get(&(mobile, room)).copied().unwrap_or(0);
        let mut made = count;
        for (limit, present, name) in [(when.limit, in_world, "limit"), (room_limit, in_room, "limit for the room")] {
            let Some(limit) = limit else { continue };
            let space = limit.saturating_sub(present);
            if space < made {
                made = space;
                self.over_limit(when, ("mobile", mobile), count, space, &format!("{name} is {limit}"), present);
            }
        }
        if when.chance == 100 && !when.chained && self.atlas.rooms.contains_key(&room) {
            self.mobiles.insert(mobile, in_world.saturating_add(made));
            self.mobiles_by_room.insert((mobile, room), in_room.saturating_add(made));
        }
    }

    /// Objects are used up and carried off, so those of earlier resets are not counted against a limit.
    fn object(&mut self, when: Condition, object: Vnum, count: u32) {
        self.has_object = true;
        if let Some(limit) = when.limit
            && limit < count
        {
            self.over_limit(when, ("object", object), count, limit, &format!("limit is {limit}"), 0);
        }
    }

    fn over_limit(&mut self, when: Condition, what: (&str, Vnum), count: u32, space: u32, limit: &str, present: u32) {
        let (kind, vnum) = what;
        let mut message = match space {
            0 => format!("{kind} {vnum} never loads here: the {limit}"),
            _ => format!("only {space} of these {count} of {kind} {vnum} can load: the {limit}"),
        };
        if present > 0 {
            message += &format!(", and earlier resets load {present}");
        }
        self.warn(when, Some(vnum), message + "; raise the limit");
    }

    fn loads(&mut self, loads: &[Load]) {
        for load in loads {
            self.object(load.when, load.object, 1);
            self.contents(load.object, &load.contents);
        }
    }

    fn contents(&mut self, container: Vnum, contents: &[Load]) {
        if let Some(first) = contents.first() {
            self.must_be_container(first.when, first.object, container);
        }
        self.loads(contents);
    }

    fn must_be_container(&mut self, when: Condition, object: Vnum, container: Vnum) {
        if self.atlas.objects.get(&container).is_some_and(|proto| proto.container().is_none()) {
            let message = format!(
                "object {object} goes into object {container}, which is no container, so nobody can take it out; \
                 name a container"
            );
            self.warn(when, Some(object), message);
        }
    }

    fn put(&mut self, when: Condition, object: Vnum, container: Vnum) {
        if !self.atlas.objects.contains_key(&container) {
            return;
        }
        self.must_be_container(when, object, container);
        if object == container {
            let message = format!("object {object} goes into itself, one deeper at each reset; name another container");
            self.warn(when, Some(object), message);
        } else if !self.in_the_world.contains(&container) {
            let message =
                format!("object {object} goes into container {container}, which no reset loads; load that first");
            self.warn(when, Some(object), message);
        }
    }

    /// Follows what a mobile puts on, and which of its slots that is sure to fill.
    fn equipment(&mut self, things: &[Load]) {
        let mut taken = EnumSet::new();
        for load in things {
            let Some(proto) = self.atlas.objects.get(&load.object) else { continue };
            match slot_for(proto, load.wearing, taken) {
                Ok(Some(slot)) if load.when.chance == 100 => taken |= slot,
                Ok(_) => {}
                Err(why) => self.warn(load.when, Some(load.object), format!("object {} {why}", load.object)),
            }
        }
    }

    fn door(&mut self, when: Condition, room: Vnum, direction: Direction, state: DoorState) {
        let Some(proto) = self.atlas.rooms.get(&room) else { return };
        let Some(exit) = proto.exits.get(&direction) else { return };
        let message = match &exit.door {
            None => format!(
                "the reset sets a door {direction} of room {room} to {state}, but that exit has no door; \
                 give it one, or take out the reset"
            ),
            Some(door) if state == DoorState::Locked && door.key.is_none() && !proto.allow.contains_key("door-key") => {
                format!(
                    "the reset locks the door {direction} of room {room}, which has no key; name one, or only close it"
                )
            }
            Some(_) => return,
        };
        self.warn(when, Some(room), message);
    }

    /// Checks that a trigger or a variable has something to go to.
    fn owner(&mut self, when: Condition, owner: OwnerKind, room: Option<Vnum>) {
        let why = match (owner, room) {
            (OwnerKind::Mobile, _) if !self.has_mobile => "no reset before it loads one; move it below one".into(),
            (OwnerKind::Object, _) if !self.has_object => "no reset before it loads one; move it below one".into(),
            (OwnerKind::Room, None) => "names none; name the room".into(),
            (OwnerKind::Room, Some(room)) if !self.atlas.rooms.contains_key(&room) => {
                format!("room {room} does not exist; correct it, or load its area too")
            }
            _ => return,
        };
        self.warn(when, None, format!("the reset sets up the script of some {owner}, but {why}"));
    }
}

/// The slot that the object goes in, if it is to be worn. The error says why it cannot go there.
fn slot_for(proto: &ObjectProto, wearing: Wearing, taken: EnumSet<Slot>) -> Result<Option<Slot>, String> {
    match wearing {
        Wearing::No => Ok(None),
        _ if proto.slots().next().is_none() => {
            Err("is not made to be worn; say where it goes, or have it carried".into())
        }
        Wearing::In(slot) if !proto.slots().any(|own| own == slot) => {
            let own: Vec<String> = proto.slots().map(|own| format!("'{own}'")).collect();
            Err(format!("is not made for the slot '{slot}'; use {}", own.join(" or ")))
        }
        Wearing::In(slot) if taken.contains(slot) => {
            Err(format!("is only carried, since the slot '{slot}' is taken; name another slot, or have it carried"))
        }
        Wearing::In(slot) => Ok(Some(slot)),
        Wearing::WhereItFits => {
            let free = proto.natural_slots().find(|&slot| !taken.contains(slot));
            let why = "is only carried, since its slot is taken; have it carried, or take the other out";
            free.map(Some).ok_or_else(|| why.into())
        }
    }
}
