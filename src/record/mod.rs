//! What is saved: plain data, apart from the live types so that those can change freely.
//!
//! A record is a small core, which keeps items and gold, and named [`Sections`] for all the rest. The encoding has no
//! field names, so the types here never change. New data goes in a new section, or in a new version of one.

mod audit;
mod codec;
pub mod export;
pub mod format1;
#[cfg(test)]
mod golden_tests;
pub mod put_back;
mod sections;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use audit::{AuditEntry, AuditQuery};
pub use codec::{Damage, Sealed, VERSION};
pub use sections::{KnownSections, Persistent, Section, SectionKind, Sections};

use crate::rules::{Gold, PlayerName, Pulse, Rank, Serial, Slot, Vnum};

/// One row of the database.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Record {
    Player(Box<PlayerRecord>),
    Loose(LooseRecord),
    Holding(HoldingRecord),
    Feature(FeatureRecord),
}

/// A character, with all that it carries.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayerRecord {
    pub name: PlayerName,
    pub password_hash: String,
    pub rank: Rank,
    pub gold: Gold,
    pub bank: Gold,
    /// What is pooled is not here, since it is saved with its party.
    pub carried: Vec<ItemRecord>,
    pub worn: Vec<(Slot, ItemRecord)>,
    pub sections: Sections,
}

/// An item, with all that is in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ItemRecord {
    pub serial: Serial,
    pub origin: ItemOrigin,
    pub claimed: bool,
    pub placed_at: Pulse,
    pub gold: Gold,
    #[serde(deserialize_with = "codec::contents")]
    pub contents: Vec<ItemRecord>,
    pub sections: Sections,
}

/// What kind of thing an item is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ItemOrigin {
    /// The words are kept so that the item can still be seen and handled while its area is gone.
    Object {
        vnum: Vnum,
        keywords: String,
        name: String,
    },
    Coins,
    Corpse {
        of: String,
        owner: Option<PlayerName>,
        party: Option<Serial>,
    },
}

/// A corpse, or something that a player left in the world.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LooseRecord {
    pub room: Vnum,
    pub holder: Holder,
    pub item: ItemRecord,
}

/// Where in its room a loose item is. Mobiles and fixtures are made anew at boot, so they are known only by vnum.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Holder {
    Floor,
    Mobile(Vnum),
    Container(Vnum),
}

/// The gold and items in a vault. Its section says which feature holds them, and on what terms.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct HoldingRecord {
    pub serial: Serial,
    pub gold: Gold,
    pub items: Vec<(ItemRecord, Option<Loan>)>,
    pub sections: Sections,
}

/// Who was carrying a pooled item, and gets it back on logging in.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Loan {
    pub borrower: PlayerName,
    pub slot: Option<Slot>,
}

/// One of a feature's own numbered records, such as a post or a ban.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FeatureRecord {
    /// The name of the section that holds its data.
    pub kind: String,
    pub number: u64,
    pub sections: Sections,
}

/// What a record is filed under.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Player(PlayerName),
    Loose(Serial),
    Holding(Serial),
    Feature { kind: String, number: u64 },
}

impl ItemRecord {
    /// The item and all that is in it, outermost first.
    pub fn tree(&self) -> Vec<&ItemRecord> {
        let mut tree = vec![self];
        tree.extend(self.contents.iter().flat_map(ItemRecord::tree));
        tree
    }
}

impl PlayerRecord {
    /// All that the character carries or wears, at any depth.
    pub fn items(&self) -> Vec<&ItemRecord> {
        let worn = self.worn.iter().map(|(_, item)| item);
        self.carried.iter().chain(worn).flat_map(ItemRecord::tree).collect()
    }
}

impl Record {
    pub fn key(&self) -> Key {
        match self {
            Record::Player(player) => Key::Player(player.name.clone()),
            Record::Loose(loose) => Key::Loose(loose.item.serial),
            Record::Holding(holding) => Key::Holding(holding.serial),
            Record::Feature(record) => Key::Feature { kind: record.kind.clone(), number: record.number },
        }
    }

    /// All the items in the record, at any depth.
    pub fn items(&self) -> Vec<&ItemRecord> {
        match self {
            Record::Player(player) => player.items(),
            Record::Loose(loose) => loose.item.tree(),
            Record::Holding(holding) => holding.items.iter().flat_map(|(item, _)| item.tree()).collect(),
            Record::Feature(_) => Vec::new(),
        }
    }
}

/// All that changed between two commands. It is written whole or not at all.
#[derive(Debug, Clone)]
pub struct Commit {
    pub clock: Pulse,
    /// `None` deletes the record.
    pub changes: Vec<(Key, Option<Record>)>,
    pub audit_entries: Vec<AuditEntry>,
}

/// What the game starts from. Players are read one at a time, when they log in.
#[derive(Debug, Clone, Default)]
pub struct Saved {
    /// How many times the store has been opened.
    pub boot: u64,
    pub clock: Pulse,
    pub staff: BTreeMap<PlayerName, Rank>,
    pub records: Vec<Record>,
    /// Records that would not decode. They stay on disk as they are.
    pub damaged: Vec<(Key, Damage)>,
}
