//! What is saved of duels: the stakes, to be given back after a crash, and each player's tally.

use std::mem;

use serde::{Deserialize, Serialize};

use super::{Tally, ending, news};
use crate::game::core::Game;
use crate::game::core::feature::VaultTerms;
use crate::record::{Persistent, Section};
use crate::rules::{Gold, PlayerName};
use crate::world::VaultId;

/// The terms of a duel's vault: who has paid what into it.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedStakes {
    V1(Vec<(PlayerName, Gold)>),
}

impl Section for SavedStakes {
    const NAME: &'static str = "stakes";
}

impl VaultTerms for SavedStakes {
    fn of(game: &Game, vault: VaultId) -> Option<SavedStakes> {
        game.duels().all.get(&vault).map(|duel| SavedStakes::V1(duel.stakes()))
    }

    fn restore(self, game: &mut Game, vault: VaultId) {
        let SavedStakes::V1(stakes) = self;
        game.duels_mut().cut_short.insert(vault, stakes);
    }
}

/// It waits for the start, since what is owed to players must have been restored first.
pub(super) fn give_back_stakes(game: &mut Game) {
    for (vault, stakes) in mem::take(&mut game.duels_mut().cut_short) {
        for (name, _) in stakes.iter().filter(|(_, stake)| *stake > Gold::NONE) {
            game.tell_now_or_later(name, news("A restart cut your duel short. 'collect' gives back your stake."));
        }
        ending::pay_out(game, vault, stakes);
    }
}

/// How a player's duels have ended.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedTally {
    V1 { won: u32, lost: u32 },
}

impl Section for SavedTally {
    const NAME: &'static str = "duels";
}

impl Persistent for Tally {
    type Saved = SavedTally;

    fn save(&self) -> SavedTally {
        SavedTally::V1 { won: self.won, lost: self.lost }
    }

    fn restore(SavedTally::V1 { won, lost }: SavedTally) -> Tally {
        Tally { won, lost }
    }

    fn is_blank(&self) -> bool {
        self.won == 0 && self.lost == 0
    }
}
