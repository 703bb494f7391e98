//! How a party, and a player's choice of one, are saved.

use serde::{Deserialize, Serialize};

use super::payout::Payout;
use super::{ActiveParty, Member, settle};
use crate::game::core::Game;
use crate::game::core::feature::VaultTerms;
use crate::record::{Persistent, Section, format1};
use crate::rules::share::Contribution;
use crate::rules::{PlayerName, Serial};
use crate::world::VaultId;

/// The terms of a party's pool.
#[derive(Serialize, Deserialize)]
pub enum SavedParty {
    V1(format1::Party),
    V2(PartyV2),
}

#[derive(Serialize, Deserialize)]
pub struct PartyV2 {
    name: String,
    pub xp: u64,
    members: Vec<format1::Member>,
    pays_as_earned: bool,
    /// Those who are picking in a share. The share itself is not saved, and they are told so after a restart.
    sharing: Vec<PlayerName>,
}

impl SavedParty {
    pub fn newest(self) -> PartyV2 {
        match self {
            SavedParty::V1(format1::Party { name, xp, members }) => {
                PartyV2 { name, xp, members, pays_as_earned: false, sharing: Vec::new() }
            }
            SavedParty::V2(party) => party,
        }
    }
}

impl Section for SavedParty {
    const NAME: &'static str = "party";
}

impl VaultTerms for SavedParty {
    const IS_POOL: bool = true;

    fn of(game: &Game, vault: VaultId) -> Option<SavedParty> {
        let party = game.parties().all.get(&vault)?;
        let mut members = Vec::new();
        for (name, member) in &party.members {
            let Contribution { xp, loot, given, received, healed } = member.contribution;
            members.push(format1::Member {
                name: name.clone(),
                level: member.level,
                hidden: member.hidden,
                offline_since: member.offline_since,
                contribution: format1::Contribution { xp, loot, given, received, healed },
            });
        }
        let sharing = game.parties().shares.get(&vault).map(|share| share.names()).unwrap_or_default();
        let pays_as_earned = party.payout == Payout::Earned;
        Some(SavedParty::V2(PartyV2 { name: party.name.clone(), xp: party.xp, members, pays_as_earned, sharing }))
    }

    fn restore(self, game: &mut Game, vault: VaultId) {
        let party = self.newest();
        game.parties_mut().insert(vault, party.name, party.xp);
        if let Some(live) = game.parties_mut().all.get_mut(&vault) {
            live.payout = if party.pays_as_earned { Payout::Earned } else { Payout::Pooled };
            live.interrupted = party.sharing;
        }
        for saved in party.members {
            let format1::Contribution { xp, loot, given, received, healed } = saved.contribution;
            let member = Member {
                level: saved.level,
                hidden: saved.hidden,
                // Whoever was playing when the game stopped is offline from now.
                offline_since: saved.offline_since.or(Some(game.world.now)),
                contribution: Contribution { xp, loot, given, received, healed },
            };
            game.parties_mut().add_member(vault, saved.name, member);
        }
        settle::watch_absences(game, vault);
    }
}

/// A player's active party, by the serial number of its pool.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedActiveParty {
    V1(Option<Serial>),
}

impl Section for SavedActiveParty {
    const NAME: &'static str = "active_party";
}

impl Persistent for ActiveParty {
    type Saved = SavedActiveParty;

    fn save(&self) -> SavedActiveParty {
        SavedActiveParty::V1(self.0.map(|party| party.0))
    }

    fn restore(SavedActiveParty::V1(serial): SavedActiveParty) -> ActiveParty {
        ActiveParty(serial.map(VaultId))
    }
}
