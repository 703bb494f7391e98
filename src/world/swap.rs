//! Putting a newly loaded atlas under a live world. No player is moved, and nothing that a player has owned is lost.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;

use foldhash::HashMap;

use super::{CharId, Character, ItemId, Mobile, Nature, Population, Room, SpawnId, World};
use crate::area::{Action, Atlas, MobileProto, ObjectProto, Reset, RoomProto, ZoneId};
use crate::rules::{Direction, DoorState, Named, Random, Vnum};

/// What a reset that loads a mobile is known by across edits, which may change its place in the list.
#[derive(PartialEq, Eq, Hash)]
struct SpawnKey {
    mobile: Vnum,
    room: Vnum,
    /// How many earlier resets load the same mobile in the same room.
    nth: usize,
}

fn spawns_by_key(atlas: &Atlas) -> Vec<(SpawnKey, SpawnId)> {
    let mut spawns = Vec::new();
    let mut counts = HashMap::default();
    for (zone_index, zone) in atlas.zones.iter().enumerate() {
        for (index, reset) in zone.resets.iter().enumerate() {
            let Some((mobile, room)) = mobile_spawn(reset) else { continue };
            let count = counts.entry((mobile, room)).or_insert(0);
            let key = SpawnKey { mobile, room, nth: *count };
            *count += 1;
            spawns.push((key, SpawnId { zone: ZoneId(zone_index), index }));
        }
    }
    spawns
}

/// The mobile and the room of a reset that loads a mobile.
fn mobile_spawn(reset: &Reset) -> Option<(Vnum, Vnum)> {
    match reset.action {
        Action::Mobile { mobile, room, .. } => Some((mobile, room)),
        _ => None,
    }
}

/// The vnums whose prototypes differ, of two tables that have the same vnums.
fn changed<P>(old: &BTreeMap<Vnum, Arc<P>>, new: &BTreeMap<Vnum, Arc<P>>) -> Vec<Vnum> {
    let pairs = old.iter().zip(new.values());
    pairs.filter(|((_, old), new)| !Arc::ptr_eq(old, new)).map(|((&vnum, _), _)| vnum).collect()
}

impl Character {
    fn copy_traits_from(&mut self, proto: &MobileProto) {
        self.level = proto.level;
        self.sex = proto.sex;
        self.alignment = proto.alignment;
    }
}

impl Room {
    /// A door that has been edited starts anew, and any other stays as it stands.
    pub fn swap_proto(&mut self, proto: &Arc<RoomProto>) {
        if Arc::ptr_eq(&self.proto, proto) {
            return;
        }
        let old = mem::replace(&mut self.proto, proto.clone());
        for &direction in Direction::ALL {
            let old_door = old.exits.get(&direction).map(|exit| &exit.door);
            let new_door = self.exit(direction).map(|exit| &exit.door);
            if old_door != new_door {
                let reset_state = self.door(direction).and_then(|door| door.reset_state);
                self.doors[direction as usize] = reset_state.unwrap_or(DoorState::Open);
            }
        }
    }
}

impl World {
    /// Maps each spawn of the present atlas to the same spawn in `atlas`, if that still has it.
    fn match_spawns(&self, atlas: &Atlas) -> HashMap<SpawnId, SpawnId> {
        let new_spawns: HashMap<SpawnKey, SpawnId> = spawns_by_key(atlas).into_iter().collect();
        let mut matched = HashMap::default();
        for (key, old) in spawns_by_key(&self.atlas) {
            if let Some(&new) = new_spawns.get(&key) {
                matched.insert(old, new);
            }
        }
        matched
    }

    /// Whether the new atlas has the same things in the same places, as after most edits.
    /// Then only the copies of what has changed need to be visited.
    fn has_layout_of(&self, new: &Atlas) -> bool {
        let old = &self.atlas;
        let has_same_vnums = old.rooms.keys().eq(new.rooms.keys())
            && old.mobiles.keys().eq(new.mobiles.keys())
            && old.objects.keys().eq(new.objects.keys());
        let has_lingering_rooms = self.rooms.len() != old.rooms.len();
        if !has_same_vnums || has_lingering_rooms || old.zones.len() != new.zones.len() {
            return false;
        }
        let place = |room: &RoomProto| (room.zone, room.floor);
        let stays = |vnum: &Vnum| place(&old.rooms[vnum]) == place(&new.rooms[vnum]);
        let mut zones = old.zones.iter().zip(&new.zones);
        old.balance.depth_a_floor == new.balance.depth_a_floor
            && old.rules.words == new.rules.words
            && changed(&old.rooms, &new.rooms).iter().all(stays)
            && zones.all(|(old, new)| old.resets.iter().map(mobile_spawn).eq(new.resets.iter().map(mobile_spawn)))
    }

    /// The mobiles that the new atlas has no place for. They must be dismissed before the swap.
    pub fn made_obsolete_by(&self, atlas: &Atlas) -> Vec<CharId> {
        if self.has_layout_of(atlas) {
            return Vec::new();
        }
        let spawns = self.match_spawns(atlas);
        let is_obsolete = |mobile: &Mobile| {
            let vnum = mobile.proto.vnum;
            let loses_proto = self.atlas.mobiles.contains_key(&vnum) && !atlas.mobiles.contains_key(&vnum);
            let loses_spawn = mobile.spawn.is_some_and(|spawn| !spawns.contains_key(&spawn));
            loses_proto || loses_spawn
        };
        let obsolete = self.characters().filter(|(_, character)| character.mobile().is_some_and(is_obsolete));
        obsolete.map(|(id, _)| id).collect()
    }

    /// Gives a mobile another prototype. It keeps its place, its things and its wounds.
    pub fn transform_mobile(&mut self, id: CharId, proto: &Arc<MobileProto>) {
        let character = &mut self.characters[id];
        let Some(mobile) = character.mobile_mut() else { return };
        let old = mem::replace(&mut mobile.proto, proto.clone());
        character.copy_traits_from(proto);
        self.mobile_copies.entry(old.vnum).or_default().remove(&id);
        self.mobile_copies.entry(proto.vnum).or_default().insert(id);
        self.refresh(id);
    }

    /// Gives an item another prototype. It keeps its serial number, its place and its contents.
    pub fn transform_item(&mut self, id: ItemId, proto: &Arc<ObjectProto>) {
        let Some(old_vnum) = self[id].vnum() else { return };
        let serial = self[id].serial;
        self.object_copies.entry(old_vnum).or_default().remove(&serial);
        self.object_copies.entry(proto.vnum).or_default().insert(serial, id);

        self.set_proto(id, proto.clone());
        self.item_mut(id).renew();
        if let Some(bearer) = self.bearer(id) {
            self.refresh(bearer);
        }
    }

    /// Replaces the atlas, and returns the old one.
    ///
    /// A room that has gone lingers until a restart, as part of the area `fallback`.
    pub fn swap_atlas(&mut self, atlas: Atlas, fallback: ZoneId, random: &mut Random) -> Atlas {
        if self.has_layout_of(&atlas) {
            let old = mem::replace(&mut self.atlas, atlas);
            self.swap_changes(&old, random);
            return old;
        }
        let spawns = self.match_spawns(&atlas);
        let old = mem::replace(&mut self.atlas, atlas);
        self.swap_rooms(fallback);
        for id in self.items.keys().collect::<Vec<_>>() {
            self.swap_item_proto(id);
        }
        self.swap_characters(&spawns, random);
        old
    }

    /// Brings up to date only the copies of the prototypes that have changed.
    fn swap_changes(&mut self, old: &Atlas, random: &mut Random) {
        // Each room is looked at, since a script may have changed its exits.
        for (vnum, proto) in &self.atlas.rooms {
            self.rooms[self.room_ids[vnum]].swap_proto(proto);
        }
        for vnum in changed(&old.objects, &self.atlas.objects) {
            let copies = self.object_copies.get(&vnum).cloned().unwrap_or_default();
            for id in copies.into_values() {
                self.swap_item_proto(id);
                if let Some(bearer) = self.bearer(id) {
                    self.refresh(bearer);
                }
            }
        }
        for vnum in changed(&old.mobiles, &self.atlas.mobiles) {
            for id in self.mobile_copies.get(&vnum).cloned().unwrap_or_default() {
                self.swap_mobile_proto(id, random);
            }
        }
        // A class or a race may have changed, and they are not prototypes.
        let with_archetype = self.characters().filter(|(_, character)| character.archetypes().next().is_some());
        for id in with_archetype.map(|(id, _)| id).collect::<Vec<_>>() {
            self.refresh(id);
        }
    }

    fn swap_rooms(&mut self, fallback: ZoneId) {
        self.zones = self.atlas.zones.iter().map(|_| Population::default()).collect();
        for room in self.rooms.values_mut() {
            if let Some(copy) = &room.copy {
                let pattern = self.atlas.rooms.get(&copy.pattern);
                Arc::make_mut(&mut room.proto).zone = pattern.map_or(fallback, |pattern| pattern.zone);
                // A builder's new room has the better claim to a vnum.
                if self.atlas.rooms.contains_key(&room.proto.vnum) {
                    self.room_ids.remove(&room.proto.vnum);
                }
            } else if !self.atlas.rooms.contains_key(&room.proto.vnum) {
                Arc::make_mut(&mut room.proto).zone = fallback;
            }
        }
        for proto in self.atlas.rooms.values() {
            let id = *self.room_ids.entry(proto.vnum).or_insert_with(|| self.rooms.insert(Room::new(proto.clone())));
            self.zones[proto.zone.0].rooms.push(id);
            self.rooms[id].swap_proto(proto);
        }
    }

    fn swap_item_proto(&mut self, id: ItemId) {
        let item = &mut self.items[id];
        if item.nature == Nature::Coins {
            item.proto = Arc::new(item.nature.improvised_proto(&self.atlas.rules.words));
        }
        let Some(vnum) = item.vnum() else { return };
        let Some(proto) = self.atlas.objects.get(&vnum) else { return };
        let proto = &super::changes::changed(proto, &item.changes);
        if proto.function != item.proto.function {
            let fresh = item.remade_from(proto);
            if item.claimed {
                // What a player has used stays used.
                item.uses = item.uses.or(fresh.uses);
                item.liquid = item.liquid.or(fresh.liquid);
                item.lid = item.lid.or(fresh.lid);
            } else {
                item.uses = fresh.uses;
                item.liquid = fresh.liquid;
                item.lid = fresh.lid;
            }
        }
        self.set_proto(id, proto.clone());
    }

    /// Counts everyone into the new zones and spawns, and brings each mobile up to date with its prototype.
    fn swap_characters(&mut self, spawns: &HashMap<SpawnId, SpawnId>, random: &mut Random) {
        self.spawned.clear();
        let ids: Vec<CharId> = self.characters.keys().collect();
        for id in ids {
            let character = &mut self.characters[id];
            let zone = self.rooms[character.room].proto.zone;
            self.zones[zone.0].set_for(character).insert(id);

            let Some(mobile) = character.mobile_mut() else {
                self.refresh(id);
                continue;
            };
            mobile.spawn = mobile.spawn.and_then(|spawn| spawns.get(&spawn).copied());
            if let Some(spawn) = mobile.spawn {
                *self.spawned.entry(spawn).or_default() += 1;
            }
            self.swap_mobile_proto(id, random);
        }
    }

    /// Gives a mobile the new atlas's version of its prototype, if there is one.
    ///
    /// Its hit points are rolled again only if their dice or its depth have changed, and it stays as wounded as it was.
    fn swap_mobile_proto(&mut self, id: CharId, random: &mut Random) {
        let character = &mut self.characters[id];
        let health_percent = character.health_percent();
        let Some(mobile) = character.mobile_mut() else { return };
        let Some(proto) = self.atlas.mobiles.get(&mobile.proto.vnum) else { return };
        // One that was made to the measure of a party's floor stays as it is.
        if self.rooms[mobile.home].copy.is_some() {
            return self.refresh(id);
        }

        let old_proto = mem::replace(&mut mobile.proto, proto.clone());
        let old_depth = mobile.depth;
        mobile.set_depth(self.rooms[mobile.home].proto.floor, &self.atlas.balance);
        if old_proto.stats.hp != proto.stats.hp || old_depth != mobile.depth {
            mobile.roll_hit_points(random);
            let hp = i64::from(mobile.max_hp) * i64::from(health_percent) / 100;
            character.vitals.hp = hp.max(1) as i32;
        }
        character.copy_traits_from(proto);
        self.refresh(id);
    }
}
