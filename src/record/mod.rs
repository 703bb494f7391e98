//! What is saved: plain data, apart from the live types so that those can change freely.
//!
//! The encoding has no field names. Once a version is released, any change to a record is a new version.

mod codec;
mod community;
mod holding;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use codec::{Damage, Sealed, VERSION};
pub use community::*;
pub use holding::*;

use crate::rules::skills::Proficiency;
use crate::rules::{
    Affect, Alignment, Apply, Class, DoorState, Gold, Liquid, Needs, PlayerName, Position, Pulse, Rank, Serial, Sex,
    Skill, Slot, Span, Vnum, WallTime,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PlayerRecord {
    pub name: PlayerName,
    pub password_hash: String,
    pub rank: Rank,
    pub class: Class,
    pub sex: Sex,
    pub title: String,
    pub created: WallTime,
    pub played: Span,
    pub level: i32,
    pub xp: u64,
    pub alignment: Alignment,
    pub hp: i32,
    pub mana: i32,
    pub moves: i32,
    pub needs: Needs,
    pub position: Position,
    pub room: Vnum,
    pub gold: Gold,
    pub skills: BTreeMap<Skill, Proficiency>,
    pub affects: Vec<AffectRecord>,
    /// How long until each power is ready again.
    pub cooldowns: BTreeMap<String, Span>,
    pub quests: BTreeMap<Vnum, QuestRecord>,
    pub lore: Lore,
    pub standing: Standing,
    pub papers: Papers,
    /// What scripts have noted about them.
    pub variables: BTreeMap<String, String>,
    pub bank: Gold,
    pub active_party: Option<Serial>,
    /// Without what is pooled, which is saved with its party.
    pub carried: Vec<ItemRecord>,
    pub worn: Vec<(Slot, ItemRecord)>,
    pub preferences: PreferencesRecord,
}

/// What a player has found out about creatures, and made of it. It goes by name, so it outlasts any area.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Lore {
    pub entries: BTreeMap<Vnum, Sighting>,
    /// Not yet spent, by family.
    pub insight: BTreeMap<String, u32>,
    pub learnt: std::collections::BTreeSet<String>,
    pub slots: [Option<String>; 8],
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub name: String,
    pub has_fought: bool,
    pub kills: u32,
    pub deepest_floor: u32,
    pub elements_tried: Vec<crate::rules::Element>,
    pub abilities_seen: Vec<String>,
}

/// Its time does not run while the player is away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct AffectRecord {
    pub source: String,
    pub left: Span,
    pub gives: Vec<Affect>,
    pub applies: Vec<(Apply, i32)>,
    pub hostile: bool,
    pub venom: i32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct QuestRecord {
    pub was_finished: bool,
    /// The step, and how far it has got, while the quest is under way.
    pub progress: Option<(usize, u32)>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PreferencesRecord {
    /// By name. One that is not here takes its default, so a new switch needs no new version.
    pub switches: BTreeMap<String, bool>,
    pub muted_channels: Vec<String>,
    pub ignored: Vec<PlayerName>,
    pub aliases: BTreeMap<String, String>,
    pub prompt: Option<String>,
    pub wimpy: i32,
    pub width: Option<u16>,
    pub page_length: Option<u16>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ItemRecord {
    pub serial: Serial,
    pub origin: ItemOrigin,
    pub claimed: bool,
    pub placed_at: Pulse,
    pub gold: Gold,
    /// Hours of light, draughts or charges.
    pub uses: Option<u32>,
    pub liquid: Option<Liquid>,
    pub poisoned: bool,
    pub lid: Option<DoorState>,
    pub contents: Vec<ItemRecord>,
}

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

/// Mobiles and fixtures are made anew at boot, so they are known only by vnum.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Holder {
    Floor,
    Mobile(Vnum),
    Container(Vnum),
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Player(PlayerName),
    Loose(Serial),
    Holding(Serial),
    Post(u64),
    Ban(u64),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Record {
    Player(Box<PlayerRecord>),
    Loose(LooseRecord),
    Holding(HoldingRecord),
    Post(Post),
    Ban(Ban),
}

impl ItemRecord {
    /// It, and all that is in it.
    pub fn tree(&self) -> Vec<&ItemRecord> {
        [self].into_iter().chain(self.contents.iter().flat_map(ItemRecord::tree)).collect()
    }
}

impl Record {
    pub fn key(&self) -> Key {
        match self {
            Record::Player(player) => Key::Player(player.name.clone()),
            Record::Loose(loose) => Key::Loose(loose.item.serial),
            Record::Holding(holding) => Key::Holding(holding.serial),
            Record::Post(post) => Key::Post(post.number),
            Record::Ban(ban) => Key::Ban(ban.number),
        }
    }

    /// At any depth.
    pub fn items(&self) -> Vec<&ItemRecord> {
        let outermost = match self {
            Record::Player(player) => player.carried.iter().chain(player.worn.iter().map(|(_, item)| item)).collect(),
            Record::Loose(loose) => vec![&loose.item],
            Record::Holding(holding) => holding.items.iter().map(|(item, _)| item).collect(),
            Record::Post(_) | Record::Ban(_) => Vec::new(),
        };
        outermost.into_iter().flat_map(ItemRecord::tree).collect()
    }
}

/// All that changed between two commands. It is written whole or not at all.
#[derive(Debug, Clone)]
pub struct Commit {
    pub clock: Pulse,
    /// `None` deletes the record.
    pub changes: Vec<(Key, Option<Record>)>,
    pub deeds: Vec<Deed>,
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
