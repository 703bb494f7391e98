//! Putting a newly loaded atlas under a live world. No player is moved, and nothing that a player has owned is lost.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use super::{CharId, Character, ItemId, Mobile, Population, Room, SpawnId, World};
use crate::area::{Action, Atlas, MobileProto, ObjectProto, ZoneId};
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
    let mut counts = HashMap::new();
    for (zone_index, zone) in atlas.zones.iter().enumerate() {
        for (index, reset) in zone.resets.iter().enumerate() {
            let Action::Mobile { mobile, room, .. } = reset.action else { continue };
            let count = counts.entry((mobile, room)).or_insert(0);
            let key = SpawnKey { mobile, room, nth: *count };
            *count += 1;
            spawns.push((key, SpawnId { zone: ZoneId(zone_index), index }));
        }
    }
    spawns
}

impl Character {
    fn copy_traits_from(&mut self, proto: &MobileProto) {
        self.level = proto.level;
        self.sex = proto.sex;
        self.alignment = proto.alignment;
    }
}

impl World {
    /// Maps each spawn of the present atlas to the same spawn in `atlas`, if that still has it.
    fn match_spawns(&self, atlas: &Atlas) -> HashMap<SpawnId, SpawnId> {
        let new_spawns: HashMap<SpawnKey, SpawnId> = spawns_by_key(atlas).into_iter().collect();
        let mut matched = HashMap::new();
        for (key, old) in spawns_by_key(&self.atlas) {
            if let Some(&new) = new_spawns.get(&key) {
                matched.insert(old, new);
            }
        }
        matched
    }

    /// The mobiles that the new atlas has no place for. They must be dismissed before the swap.
    pub fn made_obsolete_by(&self, atlas: &Atlas) -> Vec<CharId> {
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
        let spawns = self.match_spawns(&atlas);
        let old = mem::replace(&mut self.atlas, atlas);
        self.swap_rooms(fallback);
        self.swap_items();
        self.swap_characters(&spawns, random);
        old
    }

    fn swap_rooms(&mut self, fallback: ZoneId) {
        self.zones = self.atlas.zones.iter().map(|_| Population::default()).collect();
        for room in self.rooms.values_mut() {
            if !self.atlas.rooms.contains_key(&room.proto.vnum) {
                Arc::make_mut(&mut room.proto).zone = fallback;
            }
        }
        for proto in self.atlas.rooms.values() {
            let id = *self.room_ids.entry(proto.vnum).or_insert_with(|| self.rooms.insert(Room::new(proto.clone())));
            self.zones[proto.zone.0].rooms.push(id);
            let room = &mut self.rooms[id];
            let old = mem::replace(&mut room.proto, proto.clone());
            if Arc::ptr_eq(&old, proto) {
                continue;
            }
            // A door that has been edited starts anew, and any other stays as it stands.
            for &direction in Direction::ALL {
                let old_door = old.exits.get(&direction).map(|exit| &exit.door);
                let new_door = room.exit(direction).map(|exit| &exit.door);
                if old_door != new_door {
                    let reset_state = room.door(direction).and_then(|door| door.reset_state);
                    room.doors[direction as usize] = reset_state.unwrap_or(DoorState::Open);
                }
            }
        }
    }

    fn swap_items(&mut self) {
        let ids: Vec<ItemId> = self.items.keys().collect();
        for id in ids {
            let item = &mut self.items[id];
            let Some(vnum) = item.vnum() else { continue };
            let Some(proto) = self.atlas.objects.get(&vnum) else { continue };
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
