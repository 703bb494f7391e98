//! The records of format 1, field for field.
//!
//! Classes, skills and elements were stored by name. They are plain strings here, since a game may have lost one.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use crate::rules::{
    Affect, Alignment, Apply, DoorState, Gold, Liquid, Network, PlayerName, Position, Pulse, Rank, Serial, Sex, Slot,
    Span, Vnum, WallTime,
};

/// One row of a format 1 database.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Record {
    Player(Box<Player>),
    Loose(Loose),
    Holding(Holding),
    Post(Post),
    Ban(Ban),
}

/// A character, with all that it carries.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: PlayerName,
    pub password_hash: String,
    pub rank: Rank,
    pub class: String,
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
    pub skills: BTreeMap<String, Proficiency>,
    pub affects: Vec<TimedAffect>,
    pub cooldowns: BTreeMap<String, Span>,
    pub quests: BTreeMap<Vnum, Quest>,
    pub lore: Lore,
    pub standing: Standing,
    pub papers: Papers,
    pub variables: BTreeMap<String, String>,
    pub bank: Gold,
    pub active_party: Option<Serial>,
    pub carried: Vec<Item>,
    pub worn: Vec<(Slot, Item)>,
    pub preferences: Preferences,
}

/// Game hours of food, water and drink in the body.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Needs {
    pub food: i32,
    pub water: i32,
    pub drink: i32,
}

/// How good a player is at one skill.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Proficiency {
    pub rank: i32,
    pub practice: u32,
}

/// A spell that a player is under. Its time does not run while they are away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TimedAffect {
    pub source: String,
    pub left: Span,
    pub gives: Vec<Affect>,
    pub applies: Vec<(Apply, i32)>,
    pub hostile: bool,
    pub venom: i32,
}

/// How far a player has got with one quest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Quest {
    pub was_finished: bool,
    /// The step, and the count within it, while the quest is under way.
    pub progress: Option<(usize, u32)>,
}

/// A player's bestiary, learnt abilities and HUD keys.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lore {
    pub entries: BTreeMap<Vnum, Sighting>,
    pub insight: BTreeMap<String, u32>,
    pub learnt: BTreeSet<String>,
    pub slots: [Option<String>; 8],
}

/// What a player knows of one kind of creature.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub name: String,
    pub has_fought: bool,
    pub kills: u32,
    pub deepest_floor: u32,
    pub elements_tried: Vec<String>,
    pub abilities_seen: Vec<String>,
}

/// The staff's flags on a player, and the last login.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub frozen_by: Option<Rank>,
    pub muted_by: Option<Rank>,
    pub seen_from: Option<Rank>,
    pub holylight: bool,
    pub nohassle: bool,
    pub wiznet_off: bool,
    pub last_login: WallTime,
    pub last_address: Option<IpAddr>,
}

/// A player's mail, and how far they have read on each board.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Papers {
    pub mail: Vec<Letter>,
    pub read_up_to: BTreeMap<String, (WallTime, u64)>,
}

/// What a player has set for themselves.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    /// The toggles, by name. One that is not here takes its default, so a new toggle needs no new version.
    pub switches: BTreeMap<String, bool>,
    pub muted_channels: Vec<String>,
    pub ignored: Vec<PlayerName>,
    pub aliases: BTreeMap<String, String>,
    pub prompt: Option<String>,
    pub wimpy: i32,
    pub width: Option<u16>,
    pub page_length: Option<u16>,
}

/// An item, with all that is in it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub serial: Serial,
    pub origin: ItemOrigin,
    pub claimed: bool,
    pub placed_at: Pulse,
    pub gold: Gold,
    pub uses: Option<u32>,
    pub liquid: Option<Liquid>,
    pub poisoned: bool,
    pub lid: Option<DoorState>,
    #[serde(deserialize_with = "crate::record::codec::contents")]
    pub contents: Vec<Item>,
}

/// What kind of thing an item is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum ItemOrigin {
    Object { vnum: Vnum, keywords: String, name: String },
    Coins,
    Corpse { of: String, owner: Option<PlayerName>, party: Option<Serial> },
}

/// A corpse, or something that a player left in the world.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Loose {
    pub room: Vnum,
    pub holder: Holder,
    pub item: Item,
}

/// Where in its room a loose item is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Holder {
    Floor,
    Mobile(Vnum),
    Container(Vnum),
}

/// Gold and items that are held for someone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Holding {
    pub serial: Serial,
    pub gold: Gold,
    pub items: Vec<(Item, Option<Loan>)>,
    pub terms: Terms,
}

/// Who was carrying a pooled item.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Loan {
    pub borrower: PlayerName,
    pub slot: Option<Slot>,
}

/// The text of a letter or a post.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Writing {
    pub author: PlayerName,
    pub at: WallTime,
    pub subject: String,
    pub text: String,
}

/// A letter in a mailbox.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Letter {
    pub writing: Writing,
    pub is_read: bool,
}

/// A post on a board.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Post {
    pub number: u64,
    pub board: String,
    pub room: Vnum,
    pub writing: Writing,
}

/// A ban, or a wizlock.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ban {
    pub number: u64,
    pub target: Barred,
    pub reason: String,
    pub by: PlayerName,
    pub rank: Rank,
    pub until: Option<WallTime>,
}

/// Whom a ban keeps out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Barred {
    Name(PlayerName),
    Network(Network),
    Newcomers,
    Mortals,
}

/// Why a holding is held.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Terms {
    Party(Party),
    Account(Account),
    Till(Till),
    Listing(Listing),
    Auction(Auction),
}

/// A party, whose holding is its pool.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Party {
    pub name: String,
    pub xp: u64,
    pub members: Vec<Member>,
}

/// One member of a party.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub name: PlayerName,
    pub level: i32,
    pub hidden: bool,
    pub offline_since: Option<Pulse>,
    pub contribution: Contribution,
}

/// What a member has put in since the last share.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Contribution {
    pub xp: u64,
    pub loot: u64,
    pub given: u64,
    pub received: u64,
    pub healed: u64,
}

/// What is owed to a player who was away, or whose hands were full.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub owner: PlayerName,
    pub xp: u64,
}

/// A shopkeeper's purse and second-hand stock.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Till {
    pub keeper: Vnum,
    pub filled_at: Pulse,
}

/// Something for sale at the market.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub number: u64,
    pub seller: PlayerName,
    pub price: Price,
}

/// What a listing asks for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Price {
    Gold(Gold),
    Item(String),
}

/// An open auction.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Auction {
    pub number: u64,
    pub seller: Seller,
    pub reserve: Gold,
    pub bidder: Option<PlayerName>,
    pub ends: Pulse,
}

/// Whose an auction is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Seller {
    Player(PlayerName),
    Keeper(Vnum),
}
