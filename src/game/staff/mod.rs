//! Commands for those who run the game. None acts on an equal or a higher rank: `reach` sees to that.

pub mod amend;
pub mod audit;
pub mod bans;
pub mod conjuring;
pub mod control;
pub mod discipline;
pub mod inspect;
pub mod manner;
pub mod overview;
pub mod ranks;
pub mod reach;
pub mod search;
pub mod stopping;
pub mod travel;

use std::collections::BTreeMap;

use crate::record::Ban;
use crate::rules::{PlayerName, Rank};
use crate::world::CharId;

#[derive(Default)]
pub struct Staff {
    /// Everyone above the rank of player, in the game or not.
    pub roster: BTreeMap<PlayerName, Rank>,
    pub bans: BTreeMap<u64, Ban>,
    pub last_ban: u64,
    /// The mobile that each has switched into, which may have died since.
    puppets: BTreeMap<CharId, CharId>,
    /// Whom each is snooping on.
    snoops: BTreeMap<CharId, CharId>,
    countdown: Option<stopping::Countdown>,
    /// The copyover that is being checked.
    rehearsal: Option<stopping::Rehearsal>,
}

impl Staff {
    pub fn rank_of(&self, name: &PlayerName) -> Rank {
        self.roster.get(name).copied().unwrap_or(Rank::Player)
    }
}
