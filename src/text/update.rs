//! State for clients that draw their own windows. Each update replaces the last of its kind, and `None` closes it.

use serde::Serialize;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Update {
    /// The active one.
    Party(Option<Party>),
    /// All that wait for this player's answer.
    Votes(Vec<Vote>),
    Share(Option<Share>),
    Trade(Option<Trade>),
    Auctions(Vec<Auction>),
    Hud(Vec<Slot>),
    Bestiary(Bestiary),
}

#[derive(Debug, Clone, Serialize)]
pub struct Party {
    pub name: String,
    pub members: Vec<Member>,
    pub xp: u64,
    pub gold: u64,
    pub items: Vec<Thing>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Member {
    pub name: String,
    pub level: i32,
    /// Now and at best. `None` while offline.
    pub hp: Option<[i32; 2]>,
    pub given: u64,
    pub received: u64,
    pub healed: u64,
}

#[derive(Debug, Clone, Serialize)]
pub struct Thing {
    /// Text, since it is too large for a JavaScript number.
    pub id: String,
    pub name: String,
    pub contents: Vec<Thing>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Vote {
    pub number: u64,
    pub question: String,
    pub answers: [&'static str; 2],
    pub seconds: u64,
}

#[derive(Debug, Clone, Serialize)]
pub struct Share {
    pub party: String,
    pub points: u64,
    pub spent: u64,
    pub done: bool,
    pub lots: Vec<Lot>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Lot {
    pub number: usize,
    pub name: String,
    pub count: u64,
    pub points_each: u64,
    pub picked: u64,
}

#[derive(Debug, Clone, Serialize)]
pub struct Trade {
    pub mine: TradeSide,
    pub theirs: TradeSide,
}

#[derive(Debug, Clone, Serialize)]
pub struct TradeSide {
    pub name: String,
    pub items: Vec<Thing>,
    pub gold: u64,
    pub offered: bool,
    pub dealt: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct Auction {
    pub number: u64,
    pub name: String,
    pub seller: String,
    pub bidder: Option<String>,
    pub least_bid: u64,
    pub seconds: u64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Slot {
    pub key: u8,
    pub name: Option<String>,
    pub symbol: Option<char>,
    /// 0 for a free ability, and `None` for none at all.
    pub mana: Option<u16>,
    pub moves: u16,
    /// Both in seconds.
    pub cooldown: u16,
    pub ready_in: u64,
    pub state: SlotState,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SlotState {
    #[default]
    Empty,
    Ready,
    Cooling,
    Unaffordable,
    /// It is bound, but the area that defined it has gone.
    Lost,
}

#[derive(Debug, Clone, Serialize)]
pub struct Bestiary {
    pub creatures: Vec<Creature>,
    pub families: Vec<Family>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Creature {
    pub name: String,
    pub family: String,
    pub percent: usize,
    pub lore: String,
    /// Labels and values.
    pub facts: Vec<[String; 2]>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Family {
    pub name: String,
    pub lore: String,
    pub insight: u32,
    pub tree: Vec<Node>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Node {
    pub ability: String,
    pub about: String,
    pub cost: u32,
    pub needs: Vec<String>,
    pub state: &'static str,
}
