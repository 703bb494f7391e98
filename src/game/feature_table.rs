//! The table of features. Happenings are heard, and questions asked, in the order of its rows.

use std::sync::LazyLock;

use crate::game::core::{Feature, FeatureTable, feature};
use crate::game::engine::exchange::payouts::{self, SavedDebt};
use crate::game::engine::exchange::{numbers, tills};
use crate::game::engine::life::loose;
use crate::game::engine::{combat, life, magic, things};
use crate::game::features::party::saved::SavedParty;
use crate::game::{building, commands, features, page, scripts, session, staff};
use crate::record::{Damage, KnownSections, Record};
use crate::world::sections::Summary;

pub static TABLE: LazyLock<FeatureTable> = LazyLock::new(|| FeatureTable::of(FEATURES));

/// Parts of the engine and of the top layer have rows too, where they keep state or react to a login.
pub static FEATURES: &[Feature] = &[
    // The others may run a command, or tell a client of them.
    commands::verbs::FEATURE,
    // A duel takes over a death before any script can.
    features::duels::FEATURE,
    features::trade::FEATURE,
    features::trade::pets::FEATURE,
    features::group::FEATURE,
    features::party::FEATURE,
    // What it has to tell a deleted character must be dropped with their other notices.
    features::clans::FEATURE,
    features::notices::FEATURE,
    features::paths::FEATURE,
    features::market::FEATURE,
    features::auction::FEATURE,
    features::quests::FEATURE,
    features::bestiary::FEATURE,
    features::mail::FEATURE,
    features::boards::FEATURE,
    features::services::FEATURE,
    features::cycles::FEATURE,
    features::finds::FEATURE,
    features::drops::FEATURE,
    features::deep::FEATURE,
    features::townsfolk::FEATURE,
    features::ambience::FEATURE,
    features::rankings::FEATURE,
    features::profiles::FEATURE,
    features::friends::FEATURE,
    features::replay::FEATURE,
    features::flood::FEATURE,
    features::complaints::FEATURE,
    features::conduct::FEATURE,
    features::bank::FEATURE,
    features::explored::FEATURE,
    #[cfg(test)]
    features::example::FEATURE,
    // XP that is owed is paid before a client is sent the player's state.
    payouts::FEATURE,
    tills::FEATURE,
    numbers::FEATURE,
    loose::FEATURE,
    session::FEATURE,
    session::starting::FEATURE,
    session::recovery::FEATURE,
    session::tokens::FEATURE,
    page::FEATURE,
    staff::FEATURE,
    staff::discipline::FEATURE,
    staff::removal::FEATURE,
    staff::rename::FEATURE,
    staff::put_back::FEATURE,
    building::FEATURE,
    life::FEATURE,
    things::timers::FEATURE,
    combat::FEATURE,
    magic::FEATURE,
    scripts::FEATURE,
];

/// The sections that this build reads on players and on items.
pub fn known_sections() -> KnownSections {
    feature::known_sections(FEATURES)
}

/// The XP that a record holds, for a census of the saves.
pub fn xp_in(record: &Record) -> Result<u64, Damage> {
    match record {
        Record::Player(player) => Ok(Summary::of(player)?.xp),
        Record::Holding(holding) => {
            let pooled = holding.sections.get()?.map_or(0, |party: SavedParty| party.newest().xp);
            let owed = holding.sections.get()?.map_or(0, |SavedDebt::V1(debt)| debt.xp);
            Ok(pooled + owed)
        }
        Record::Loose(_) | Record::Feature(_) => Ok(0),
    }
}
