//! What is saved of dungeons: whose each haul is, and how deep each player has been.

use std::collections::BTreeMap;
use std::mem;

use serde::{Deserialize, Serialize};

use super::haul::{self, Kept, Takers};
use super::{Deepest, Expedition, news};
use crate::game::core::Game;
use crate::game::core::feature::VaultTerms;
use crate::record::{Persistent, Section};
use crate::rules::{PlayerName, Serial};
use crate::world::VaultId;

/// The terms of an expedition's vault: who has a part in it, and the pool that it goes to.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedHaul {
    V1 { members: Vec<PlayerName>, pool: Option<Serial> },
}

impl Section for SavedHaul {
    const NAME: &'static str = "haul";
}

impl Expedition {
    /// Until a floor is cleared, the vault holds only the members' own fares.
    pub(super) fn pool_for_haul(&self) -> Option<VaultId> {
        if self.floors_cleared > 0 { self.pool } else { None }
    }
}

impl VaultTerms for SavedHaul {
    fn of(game: &Game, vault: VaultId) -> Option<SavedHaul> {
        let expedition = game.expeditions().all.get(&vault)?;
        let pool = expedition.pool_for_haul().map(|pool| pool.0);
        Some(SavedHaul::V1 { members: expedition.names(&game.world), pool })
    }

    fn restore(self, game: &mut Game, vault: VaultId) {
        game.expeditions_mut().cut_short.push((vault, self));
    }
}

/// It waits for the start, since parties and what is owed to players must have been restored first.
pub(super) fn pay_what_was_cut_short(game: &mut Game) {
    for (vault, SavedHaul::V1 { members, pool }) in mem::take(&mut game.expeditions_mut().cut_short) {
        for name in &members {
            game.tell_now_or_later(name, news("A restart has brought you up from below, with all of your haul."));
        }
        let takers = Takers { names: &members, out_of: members.len(), pool: pool.map(VaultId), kept: Kept::All };
        haul::pay(game, vault, &takers);
        haul::close(game, vault);
    }
}

/// The deepest floor that a player has cleared in each dungeon.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedDeepest {
    V1(BTreeMap<String, u32>),
}

impl Section for SavedDeepest {
    const NAME: &'static str = "deepest";
}

impl Persistent for Deepest {
    type Saved = SavedDeepest;

    fn save(&self) -> SavedDeepest {
        SavedDeepest::V1(self.0.clone())
    }

    fn restore(SavedDeepest::V1(floors): SavedDeepest) -> Deepest {
        Deepest(floors)
    }

    fn is_blank(&self) -> bool {
        self.0.is_empty()
    }
}
