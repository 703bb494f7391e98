//! State for clients that draw their own windows. Each update replaces the last of its kind, and `None` closes it.

use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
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
    Vitals(Vitals),
    Status(Status),
    Room(Room),
    Items(Items),
    Group(Option<Group>),
    /// These three are events, and not state.
    Chat(Chat),
    Login(Login),
    Goodbye(Goodbye),
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Party {
    pub name: String,
    pub members: Vec<Member>,
    pub xp: u64,
    pub gold: u64,
    pub items: Vec<Thing>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Member {
    pub name: String,
    pub level: i32,
    /// Now and at best. `None` while offline.
    pub hp: Option<[i32; 2]>,
    pub given: u64,
    pub received: u64,
    pub healed: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Thing {
    /// Text, since it is too large for a JavaScript number.
    pub id: String,
    pub name: String,
    pub contents: Vec<Thing>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Vote {
    pub number: u64,
    pub question: String,
    pub answers: [&'static str; 2],
    pub seconds: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Share {
    pub party: String,
    pub points: u64,
    pub spent: u64,
    pub done: bool,
    pub lots: Vec<Lot>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Lot {
    pub number: usize,
    pub name: String,
    pub count: u64,
    pub points_each: u64,
    pub picked: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Trade {
    pub mine: TradeSide,
    pub theirs: TradeSide,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TradeSide {
    pub name: String,
    pub items: Vec<Thing>,
    pub gold: u64,
    pub offered: bool,
    pub dealt: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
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

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Bestiary {
    pub creatures: Vec<Creature>,
    pub families: Vec<Family>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Creature {
    pub name: String,
    pub family: String,
    pub percent: usize,
    pub lore: String,
    /// Labels and values.
    pub facts: Vec<[String; 2]>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Family {
    pub name: String,
    pub lore: String,
    pub insight: u32,
    pub tree: Vec<Node>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Node {
    pub ability: String,
    pub about: String,
    pub cost: u32,
    pub needs: Vec<String>,
    pub state: &'static str,
}

/// The names are those that Mudlet reads.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Vitals {
    pub hp: i32,
    pub maxhp: i32,
    pub mp: i32,
    pub maxmp: i32,
    pub mv: i32,
    pub maxmv: i32,
    /// Percent of the way to the next level.
    pub nl: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enemypct: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enemy: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Status {
    pub name: String,
    pub level: i32,
    pub class: String,
    pub gold: u64,
    pub xp: u64,
    pub next_xp: u64,
    pub alignment: i32,
    pub position: &'static str,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Room {
    pub num: u32,
    pub name: String,
    pub area: String,
    pub zone: String,
    pub environment: &'static str,
    pub terrain: &'static str,
    /// The area's lowest vnum, then eastwards, northwards and upwards.
    pub coords: String,
    pub exits: std::collections::BTreeMap<&'static str, u32>,
    pub details: Vec<&'static str>,
    pub floor: u32,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Items {
    pub inv: Vec<Item>,
    pub room: Vec<Item>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Item {
    pub id: String,
    pub name: String,
    pub attrib: String,
    pub pooled: bool,
    /// Sent only when it is asked for.
    #[serde(skip)]
    pub contents: Vec<Item>,
}

/// In Aardwolf's shape.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Group {
    pub groupname: String,
    /// A party has none, so it is empty.
    pub leader: String,
    pub count: usize,
    pub members: Vec<GroupMember>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct GroupMember {
    pub name: String,
    pub info: std::collections::BTreeMap<&'static str, i64>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Chat {
    pub channel: &'static str,
    pub talker: String,
    pub text: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Login {
    pub success: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Goodbye {
    pub reason: String,
    /// The server is going away and not the player, so a client may connect again by itself.
    pub may_return: bool,
}
