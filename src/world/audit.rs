//! The invariants, checked over the whole world. It is slow, and runs only after a panic and in tests.

use std::collections::HashSet;

use super::{ItemId, Place, World};
use crate::rules::Affect;

impl World {
    pub fn audit(&self) -> Result<(), String> {
        self.audit_items()?;
        self.audit_characters()?;
        let purses =
            self.characters.values().map(|character| character.gold).chain(self.items.values().map(|item| item.gold));
        let banks = self.characters.values().filter_map(|character| Some(character.player()?.bank));
        let gold: i128 = purses
            .chain(banks)
            .chain(self.vaults.values().map(|vault| vault.gold))
            .map(|gold| i128::from(gold.0))
            .sum();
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
            let is_in_pools_reach = |pool| {
                let is_lent =
                    matches!(place, Place::Carried(bearer) | Place::Worn(bearer, _) if self[bearer].is_player());
                (is_lent || place == Place::Vault(pool)) && item.contents.is_empty() && self[pool].pooled.contains(&id)
            };
            ensure(item.pool.is_none_or(is_in_pools_reach), || format!("{} has got out of its pool", item.name()))?;
            to_visit.extend(item.contents.iter().map(|&inner| (inner, Place::Inside(id))));
        }
        ensure(met.len() == self.items.len(), || format!("{} items are nowhere", self.items.len() - met.len()))
    }

    fn audit_characters(&self) -> Result<(), String> {
        let mut met = HashSet::new();
        for (id, room) in &self.rooms {
            for &person in &room.people {
                let character = self.character(person).ok_or("a room holds someone who is gone")?;
                let name = character.name();
                ensure(character.room == id && met.insert(person), || format!("{name} is in two rooms"))?;
                ensure(character.vitals.hp > 0, || format!("{name} is alive with no hit points"))?;
                ensure(character.bonuses == self.bonuses_of(person), || format!("{name}'s bonuses are out of date"))?;
                let foe_is_here = character.fighting.is_none_or(|foe| room.people.contains(&foe));
                ensure(foe_is_here, || format!("{name} is fighting someone who is not there"))?;
                let is_listed = character.player().is_none_or(|player| self.player_named(&player.name) == Some(person));
                ensure(is_listed, || format!("{name} has two bodies"))?;
            }
            let lights = room.people.iter().filter(|&&person| self[person].has(Affect::Light)).count();
            ensure(lights == room.lights as usize, || format!("room {} has miscounted its lights", room.proto.vnum))?;
        }
        ensure(met.len() == self.characters.len(), || "someone is in no room".into())
    }
}

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}
