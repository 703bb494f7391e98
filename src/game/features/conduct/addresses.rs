//! The addresses that each character has lately played from.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::game::core::Game;
use crate::game::core::personal::Personal;
use crate::record::Section;
use crate::rules::{Network, PlayerName, WallTime};
use crate::world::CharId;

const MOST_KEPT: usize = 10;
const KEPT_MS: u64 = 90 * WallTime::DAY_MS;

/// One character's households, each with the last login from it. The newest comes first.
#[derive(Debug, Default)]
pub(super) struct Addresses(Vec<(Network, WallTime)>);

pub(super) fn note_login(game: &mut Game, me: CharId) {
    let Ok(player) = game.player(me) else { return };
    let Some(household) = player.last_address.map(Network::household) else { return };
    let name = player.name.clone();
    let now = game.wall;
    let Addresses(known) = game.personal_mut(&name);
    known.retain(|&(other, _)| other != household);
    known.insert(0, (household, now));
    known.truncate(MOST_KEPT);
}

pub fn of<'a>(game: &'a Game, name: &PlayerName) -> &'a [(Network, WallTime)] {
    game.personal(name).map_or(&[], |Addresses(known)| known)
}

/// The characters who have played from any of those households, each with the latest such login. The newest comes first.
pub fn users_of<'a>(game: &'a Game, households: &[Network]) -> Vec<(&'a PlayerName, Network, WallTime)> {
    let mut users = Vec::new();
    for (name, Addresses(known)) in game.all_personal() {
        if let Some(&(household, at)) = known.iter().find(|(household, _)| households.contains(household)) {
            users.push((name, household, at));
        }
    }
    users.sort_by_key(|&(_, _, at)| Reverse(at));
    users
}

pub(super) fn forget_old(game: &mut Game) {
    let now = game.wall;
    let is_old = |&(_, at): &(Network, WallTime)| now.millis_since(at) >= KEPT_MS;
    let with_old = game.all_personal().filter(|(_, Addresses(known))| known.last().is_some_and(is_old));
    let owners: Vec<PlayerName> = with_old.map(|(owner, _)| owner.clone()).collect();
    for owner in owners {
        let Addresses(known) = game.personal_mut(&owner);
        known.retain(|login| !is_old(login));
        if known.is_empty() {
            game.remove_personal::<Addresses>(&owner);
        }
    }
}

/// Where one character has lately played from, and when.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedAddresses {
    V1 { owner: PlayerName, logins: Vec<(Network, WallTime)> },
}

impl Section for SavedAddresses {
    const NAME: &'static str = "addresses";
}

impl Personal for Addresses {
    type Saved = SavedAddresses;

    fn save(&self, owner: PlayerName) -> SavedAddresses {
        SavedAddresses::V1 { owner, logins: self.0.clone() }
    }

    fn restore(SavedAddresses::V1 { owner, logins }: SavedAddresses) -> (PlayerName, Addresses) {
        (owner, Addresses(logins))
    }
}
