//! The invariants, checked over the whole world. It is slow, and runs only after a panic and in tests.

use std::collections::HashSet;

use super::{CharId, ItemId, Place, Room, VaultId, World};
use crate::rules::Affect;

impl World {
    pub fn audit(&self) -> Result<(), String> {
        self.audit_items()?;
        self.audit_characters()?;
        self.audit_gold()
    }

    /// All the purses together must hold just what has come into play.
    fn audit_gold(&self) -> Result<(), String> {
        let mut gold: i128 = 0;
        for character in self.characters.values() {
            gold += i128::from(character.gold.0);
            if let Some(player) = character.player() {
                gold += i128::from(player.bank.0);
            }
        }
        for item in self.items.values() {
            gold += i128::from(item.gold.0);
        }
        for vault in self.vaults.values() {
            gold += i128::from(vault.gold.0);
        }
        ensure(gold == self.gold_in_play, || format!("purses hold {gold} gold, but {} is in play", self.gold_in_play))
    }

    /// Walks down from every holder: each item must be met once, in the place that it believes it is in.
    fn audit_items(&self) -> Result<(), String> {
        let mut to_visit: Vec<(ItemId, Place)> = Vec::new();
        for (id, room) in &self.rooms {
            to_visit.extend(room.items.iter().map(|&item| (item, Place::Floor(id))));
        }
        for (id, character) in &self.characters {
            to_visit.extend(character.carried.iter().map(|&item| (item, Place::Carried(id))));
            to_visit.extend(character.worn().map(|(slot, item)| (item, Place::Worn(id, slot))));
        }
        for (&id, vault) in &self.vaults {
            to_visit.extend(vault.items.iter().map(|&item| (item, Place::Vault(id))));
            let agrees = |&item: &ItemId| self.item(item).is_some_and(|item| item.pool == Some(id));
            ensure(vault.pooled.iter().all(agrees), || "a pool lists an item that is not its own".into())?;
        }
        let mut met = HashSet::new();
        while let Some((id, place)) = to_visit.pop() {
            let item = self.item(id).ok_or_else(|| format!("{place:?} holds an item that is gone"))?;
            ensure(item.place == place, || format!("{} is in {place:?} but says {:?}", item.name(), item.place))?;
            ensure(met.insert(item.serial), || format!("{} exists twice", item.name()))?;
            let load = self.burden_of_all(item.contents.iter().copied());
            ensure(item.load == load, || format!("{} has miscounted its contents", item.name()))?;
            if let Some(pool) = item.pool {
                ensure(self.is_within_pool(id, pool), || format!("{} has got out of its pool", item.name()))?;
            }
            to_visit.extend(item.contents.iter().map(|&inner| (inner, Place::Inside(id))));
        }
        ensure(met.len() == self.items.len(), || format!("{} items are nowhere", self.items.len() - met.len()))
    }

    /// A pooled item must be in its pool's vault or directly on a player, hold nothing, and be on the pool's list.
    fn is_within_pool(&self, id: ItemId, pool: VaultId) -> bool {
        let item = &self[id];
        let is_in_reach = match item.place {
            Place::Carried(bearer) | Place::Worn(bearer, _) => self[bearer].is_player(),
            Place::Vault(vault) => vault == pool,
            Place::Floor(_) | Place::Inside(_) => false,
        };
        is_in_reach && item.contents.is_empty() && self[pool].pooled.contains(&id)
    }

    /// Walks every room: each character must be met once, in the room that it believes it is in.
    fn audit_characters(&self) -> Result<(), String> {
        let mut met = HashSet::new();
        for (id, room) in &self.rooms {
            for &person in &room.people {
                let character = self.character(person).ok_or("a room holds someone who is gone")?;
                let is_first_meeting = met.insert(person);
                ensure(character.room == id && is_first_meeting, || format!("{} is in two rooms", character.name()))?;
                self.audit_character(person, room)?;
            }
            let lights = room.people.iter().filter(|&&person| self[person].has(Affect::Light)).count();
            ensure(lights == room.lights as usize, || format!("room {} has miscounted its lights", room.proto.vnum))?;
        }
        ensure(met.len() == self.characters.len(), || "someone is in no room".into())
    }

    fn audit_character(&self, id: CharId, room: &Room) -> Result<(), String> {
        let character = &self[id];
        let name = character.name();
        ensure(character.vitals.hp > 0, || format!("{name} is alive with no hit points"))?;
        ensure(character.bonuses == self.bonuses_of(id), || format!("{name}'s bonuses are out of date"))?;
        if let Some(foe) = character.fighting {
            ensure(room.people.contains(&foe), || format!("{name} is fighting someone who is not there"))?;
        }
        if let Some(player) = character.player() {
            ensure(self.player_named(&player.name) == Some(id), || format!("{name} has two bodies"))?;
        }
        Ok(())
    }
}

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}
