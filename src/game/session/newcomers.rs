//! How many characters each address has made in the last day.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::game::core::Game;
use crate::record::{Persistent, Section};
use crate::rules::{Network, WallTime};

/// Beyond this many the oldest is forgotten early.
const MOST_KEPT: usize = 20_000;

/// The making of one character. It is saved, so it never changes.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Newcomer {
    household: Network,
    at: WallTime,
}

/// The most that one address may make in a day. With 0 there is no limit.
fn limit(game: &Game) -> usize {
    let limits = &game.settings.limits;
    limits.new_characters.unwrap_or(limits.per_address.saturating_mul(2)) as usize
}

/// When each of the last day's characters from an address was made, oldest first.
fn made_from(game: &Game, address: IpAddr) -> Vec<WallTime> {
    let household = Network::household(address);
    let own = game.records::<Newcomer>().values().filter(|newcomer| newcomer.household == household);
    own.map(|newcomer| newcomer.at).filter(|&at| game.wall.millis_since(at) < WallTime::DAY_MS).collect()
}

/// Why that address can make no character now, if it cannot.
pub(super) fn objection_to(game: &Game, address: IpAddr) -> Option<String> {
    let made = made_from(game, address);
    let in_the_way = made.get(made.len().checked_sub(limit(game))?)?;
    let wait = WallTime(in_the_way.0 + WallTime::DAY_MS).span_since(game.wall);
    Some(format!(
        "Too many characters have been made from your address today. Play one of those, or try again in {wait}."
    ))
}

/// Counts a new character, and returns how many that makes from its address.
pub(super) fn count(game: &mut Game, address: IpAddr) -> usize {
    if limit(game) == 0 && game.settings.limits.per_address == 0 {
        return 0;
    }
    game.put_record(
        game.next_record_number::<Newcomer>(),
        Newcomer { household: Network::household(address), at: game.wall },
    );
    forget_old(game);
    made_from(game, address).len()
}

pub(super) fn forget_old(game: &mut Game) {
    let now = game.wall;
    game.trim_records(MOST_KEPT, |newcomer: &Newcomer| now.millis_since(newcomer.at) >= WallTime::DAY_MS);
}

/// Where a character was made from, and when.
#[derive(Serialize, Deserialize)]
pub(super) enum SavedNewcomer {
    V1(Newcomer),
}

impl Section for SavedNewcomer {
    const NAME: &'static str = "newcomer";
}

impl Persistent for Newcomer {
    type Saved = SavedNewcomer;

    fn save(&self) -> SavedNewcomer {
        SavedNewcomer::V1(self.clone())
    }

    fn restore(SavedNewcomer::V1(newcomer): SavedNewcomer) -> Newcomer {
        newcomer
    }
}
