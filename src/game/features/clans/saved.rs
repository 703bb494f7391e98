//! How a clan is saved.

use serde::{Deserialize, Serialize};

use super::Clan;
use crate::game::core::Game;
use crate::game::core::feature::VaultTerms;
use crate::record::Section;
use crate::world::VaultId;

/// The terms of a clan's vault.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedClan {
    V1(Clan),
}

impl Section for SavedClan {
    const NAME: &'static str = "clan";
}

impl VaultTerms for SavedClan {
    fn of(game: &Game, vault: VaultId) -> Option<SavedClan> {
        game.clans().all.get(&vault).cloned().map(SavedClan::V1)
    }

    fn restore(self, game: &mut Game, vault: VaultId) {
        let SavedClan::V1(clan) = self;
        let clans = game.clans_mut();
        clans.by_member.extend(clan.members.keys().map(|name| (name.clone(), vault)));
        clans.all.insert(vault, clan);
    }
}
