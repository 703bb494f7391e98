//! Putting a newly loaded atlas under a live world. No player is moved, and nothing that a player has owned is lost.

use std::collections::HashMap;

use super::{CharId, Item, ItemId, Place, Population, Room, SpawnId, World};
use crate::area::{Action, Atlas, ZoneId};
use crate::rules::{Direction, DoorState, Named, Random, Vnum};

/// A spawn is known across edits by what it loads, where, and which of several alike it is.
fn spawns(atlas: &Atlas) -> Vec<((Vnum, Vnum, usize), SpawnId)> {
    let (mut all, mut alike) = (Vec::new(), HashMap::new());
    for (zone, id) in atlas.zones.iter().zip((0..).map(ZoneId)) {
        for (index, reset) in zone.resets.iter().enumerate() {
            if let Action::Mobile { mobile, room, .. } = reset.action {
                let nth = alike.entry((mobile, room)).and_modify(|nth| *nth += 1).or_insert(0);
                all.push(((mobile, room, *nth), SpawnId { zone: id, index }));
            }
        }
    }
    all
}

impl World {
    fn new_spawns(&self, atlas: &Atlas) -> HashMap<SpawnId, SpawnId> {
        let new: HashMap<_, _> = spawns(atlas).into_iter().collect();
        spawns(&self.atlas).into_iter().filter_map(|(key, old)| Some((old, *new.get(&key)?))).collect()
    }

    /// The mobiles that the new atlas has no place for. They must be dismissed before the swap.
    pub fn made_obsolete_by(&self, atlas: &Atlas) -> Vec<CharId> {
        let spawns = self.new_spawns(atlas);
        let is_obsolete = |mobile: &super::Mobile| {
            let is_unwritten =
                self.atlas.mobiles.contains_key(&mobile.proto.vnum) && !atlas.mobiles.contains_key(&mobile.proto.vnum);
            is_unwritten || mobile.spawn.is_some_and(|spawn| !spawns.contains_key(&spawn))
        };
        self.characters()
            .filter(|(_, character)| character.mobile().is_some_and(is_obsolete))
            .map(|(id, _)| id)
            .collect()
    }

    /// It keeps its place, its things and its wounds.
    pub fn transform_mobile(&mut self, id: CharId, proto: &std::sync::Arc<crate::area::MobileProto>) {
        let character = &mut self.characters[id];
        let Some(mobile) = character.mobile_mut() else { return };
        let old = std::mem::replace(&mut mobile.proto, proto.clone());
        (character.level, character.sex, character.alignment) = (proto.level, proto.sex, proto.alignment);
        self.mobile_copies.entry(old.vnum).or_default().remove(&id);
        self.mobile_copies.entry(proto.vnum).or_default().insert(id);
        self.refresh(id);
    }

    /// It keeps its serial number, its place and its contents.
    pub fn transform_item(&mut self, id: ItemId, proto: &std::sync::Arc<crate::area::ObjectProto>) {
        let (Some(old), serial) = (self[id].vnum(), self[id].serial) else { return };
        self.object_copies.entry(old).or_default().remove(&serial);
        self.object_copies.entry(proto.vnum).or_default().insert(serial, id);
        let item = self.item_mut(id);
        let fresh = Item::new(proto.clone(), item.nature.clone(), serial, item.place, item.placed_at);
        (item.proto, item.uses, item.liquid, item.lid) = (fresh.proto, fresh.uses, fresh.liquid, fresh.lid);
        self.bearer(id).into_iter().for_each(|bearer| self.refresh(bearer));
    }

    /// Removes a mobile. What players have owned stays behind.
    pub fn dismiss(&mut self, mobile: CharId) {
        let is_kept = |&item: &ItemId| self.tree(item).into_iter().any(|inner| self[inner].claimed);
        for item in self[mobile].belongings().filter(is_kept).collect::<Vec<_>>() {
            self.move_item(item, Place::Floor(self[mobile].room));
        }
        self.remove_character(mobile);
    }

    /// Returns the old one. A room that has gone lingers until a restart, as part of the area `fallback`.
    pub fn swap_atlas(&mut self, atlas: Atlas, fallback: ZoneId, random: &mut Random) -> Atlas {
        let spawns = self.new_spawns(&atlas);
        let old = std::mem::replace(&mut self.atlas, atlas);
        self.swap_rooms(fallback);
        self.swap_items();
        self.spawned.clear();
        for id in self.characters.keys().collect::<Vec<_>>() {
            let character = &mut self.characters[id];
            let zone = &mut self.zones[self.rooms[character.room].proto.zone.0];
            if character.is_player() { &mut zone.players } else { &mut zone.mobiles }.insert(id);
            let health = character.health_percent();
            if let Some(mobile) = character.mobile_mut() {
                mobile.spawn = mobile.spawn.and_then(|spawn| spawns.get(&spawn).copied());
                mobile.spawn.into_iter().for_each(|spawn| *self.spawned.entry(spawn).or_default() += 1);
                let Some(proto) = self.atlas.mobiles.get(&mobile.proto.vnum) else { continue };
                let was = (std::mem::replace(&mut mobile.proto, proto.clone()).stats.hp, mobile.depth);
                mobile.set_depth(self.rooms[mobile.home].proto.floor, &self.atlas.balance);
                if was != (proto.stats.hp, mobile.depth) {
                    mobile.roll_hit_points(random);
                    character.vitals.hp = (i64::from(mobile.max_hp) * i64::from(health) / 100).max(1) as i32;
                }
                (character.level, character.sex, character.alignment) = (proto.level, proto.sex, proto.alignment);
            }
            self.refresh(id);
        }
        old
    }

    fn swap_rooms(&mut self, fallback: ZoneId) {
        self.zones = self.atlas.zones.iter().map(|_| Population::default()).collect();
        for room in self.rooms.values_mut().filter(|room| !self.atlas.rooms.contains_key(&room.proto.vnum)) {
            std::sync::Arc::make_mut(&mut room.proto).zone = fallback;
        }
        for proto in self.atlas.rooms.values() {
            let id = *self.room_ids.entry(proto.vnum).or_insert_with(|| self.rooms.insert(Room::new(proto.clone())));
            self.zones[proto.zone.0].rooms.push(id);
            let room = &mut self.rooms[id];
            let old = std::mem::replace(&mut room.proto, proto.clone());
            for &way in Direction::ALL {
                if old.exits.get(&way).map(|exit| &exit.door) != room.exit(way).map(|exit| &exit.door) {
                    room.doors[way as usize] =
                        room.door(way).and_then(|door| door.reset_state).unwrap_or(DoorState::Open);
                }
            }
        }
    }

    fn swap_items(&mut self) {
        for item in self.items.values_mut() {
            let Some(proto) = item.vnum().and_then(|vnum| self.atlas.objects.get(&vnum)) else { continue };
            if proto.function != item.proto.function {
                let fresh = Item::new(proto.clone(), item.nature.clone(), item.serial, item.place, item.placed_at);
                // What a player has used stays used.
                let kept = Some(&*item).filter(|item| item.claimed);
                (item.uses, item.liquid, item.lid) = (
                    kept.and_then(|kept| kept.uses).or(fresh.uses),
                    kept.and_then(|kept| kept.liquid).or(fresh.liquid),
                    kept.and_then(|kept| kept.lid).or(fresh.lid),
                );
            }
            item.proto = proto.clone();
        }
    }
}
