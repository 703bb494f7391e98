//! Giving a player another name, wherever the world knows them by it.

use std::mem;
use std::sync::Arc;

use super::{CharId, ItemId, Nature, Role, World};
use crate::rules::PlayerName;

impl World {
    /// The caller has made sure that the name is free, and deletes the record that has the old one.
    pub fn rename_player(&mut self, id: CharId, new: PlayerName) {
        let Some(player) = self.characters[id].player_mut() else { return };
        let old = mem::replace(&mut player.name, new.clone());
        self.players.remove(&old);
        self.players.insert(new.clone(), id);
        self.touch(id);
        self.rename_in_memories(&old, &new);
        for item in self.items.keys().collect::<Vec<_>>() {
            self.rename_on_item(item, &old, &new);
        }
    }

    fn rename_in_memories(&mut self, old: &PlayerName, new: &PlayerName) {
        for character in self.characters.values_mut() {
            let names: Vec<&mut PlayerName> = match &mut character.role {
                Role::Player(player) => player.visit.reply_to.iter_mut().collect(),
                Role::Mobile(mobile) => {
                    if let Some(learning) = mobile.learning.remove(old) {
                        mobile.learning.insert(new.clone(), learning);
                    }
                    mobile.grudges.iter_mut().chain(mobile.stakes.iter_mut().map(|stake| &mut stake.player)).collect()
                }
            };
            for name in names.into_iter().filter(|name| *name == old) {
                name.clone_from(new);
            }
        }
    }

    fn rename_on_item(&mut self, id: ItemId, old: &PlayerName, new: &PlayerName) {
        if self[id].loan.as_ref().is_some_and(|loan| loan.borrower == *old)
            && let Some(loan) = &mut self.item_mut(id).loan
        {
            loan.borrower = new.clone();
        }
        if self[id].corpse_owner() == Some(old)
            && let Nature::Corpse { of, owner, .. } = &mut self.item_mut(id).nature
        {
            *of = new.to_string();
            *owner = Some(new.clone());
            let proto = self[id].nature.improvised_proto(self.words());
            self.set_proto(id, Arc::new(proto));
        }
    }
}
