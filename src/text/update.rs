//! State for clients that draw their own windows. Each update replaces the last of its kind, and `None` closes it.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use smol_str::SmolStr;

use super::page;

/// The whole of one kind of state, or one event, for a client to show.
#[derive(Debug, Clone, PartialEq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Update {
    /// The player's active party.
    Party(Option<Party>),
    /// All the votes that wait for this player's answer.
    Votes(Vec<Vote>),
    Share(Option<Share>),
    Trade(Option<Trade>),
    Auctions(Vec<Auction>),
    Hud(Vec<Slot>),
    Bestiary(Bestiary),
    Game(Arc<Game>),
    Vitals(Vitals),
    Status(Status),
    Room(Room),
    Items(Items),
    Contents(Contents),
    Group(Option<Group>),
    Chat(Chat),
    Login(Login),
    Goodbye(Goodbye),

    // Only the browser's page is sent these.
    Welcome(page::Welcome),
    SignIn(page::SignIn),
    /// How much text the page has been sent, which it says again when it comes back.
    Seen(u64),
    Here(Box<page::Here>),
    Menu(page::Menu),
    Map(page::AreaMap),
    Sheet(Option<page::Sheet>),
    Conditions(Vec<page::Condition>),
    Invitations(Vec<page::Invitation>),
    Tasks(Vec<page::Task>),
    /// How many letters the player has not read.
    Unread(usize),
}

impl Update {
    /// Whether it tells of something that happened, and so is sent every time and never kept as state.
    pub fn is_event(&self) -> bool {
        use Update::*;
        matches!(self, Contents(_) | Chat(_) | Login(_) | Goodbye(_) | Welcome(_) | SignIn(_) | Menu(_) | Map(_))
    }
}

/// A party, with what is in its pool.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Party {
    pub name: String,
    pub members: Vec<Member>,
    pub xp: u64,
    pub gold: u64,
    pub items: Vec<Thing>,
}

/// One member of a party, with the damage and healing that count towards their share.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Member {
    pub name: String,
    pub level: i32,
    /// The hit points now and at best, or `None` while the member is offline.
    pub hp: Option<[i32; 2]>,
    pub mana: Option<[i32; 2]>,
    pub given: u64,
    pub received: u64,
    pub healed: u64,
}

/// An item in a pool or a trade.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Thing {
    /// This is text, since it is too large for a JavaScript number.
    pub id: String,
    pub name: String,
    pub contents: Vec<Thing>,
    /// Only a trade has these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub particulars: Option<Particulars>,
}

/// What tells a thing from another of the same name.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Particulars {
    /// It does not count what the thing holds.
    pub worth: u64,
    /// It is `spent`, `empty` or `partly used`, or else has no text.
    pub state: &'static str,
    pub facts: String,
}

/// A question that has been put to the player.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Vote {
    pub number: u64,
    pub question: String,
    pub answers: [&'static str; 2],
    pub seconds: u64,
}

/// The picking of a party's loot, as one member sees it.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Share {
    pub party: String,
    pub points: u64,
    pub spent: u64,
    pub done: bool,
    pub lots: Vec<Lot>,
    pub seconds: u64,
}

/// One item or stack that can be picked in a share.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Lot {
    pub number: usize,
    pub name: String,
    pub count: u64,
    pub points_each: u64,
    pub picked: u64,
    pub facts: String,
}

/// Both sides of an open trade.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Trade {
    pub mine: TradeSide,
    pub theirs: TradeSide,
    /// The seconds until a deal would count, after a change to their side.
    pub wait: u64,
    pub is_with_keeper: bool,
}

/// What one trader has put on the table, and how far they have agreed.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct TradeSide {
    pub name: String,
    pub items: Vec<Thing>,
    pub gold: u64,
    pub offered: bool,
    pub dealt: bool,
}

/// An auction that is taking bids.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Auction {
    pub number: u64,
    pub name: String,
    pub seller: String,
    pub bidder: Option<String>,
    pub least_bid: u64,
    pub seconds: u64,
}

/// One key of the HUD, and the ability that is bound to it.
#[derive(Debug, Clone, Default, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Slot {
    pub key: u8,
    pub name: Option<String>,
    pub symbol: Option<char>,
    /// The name of an element, or else of what the ability does, for a client to choose a picture by.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aim: Option<&'static str>,
    /// The cost in mana: 0 for a free ability, and `None` if there is no ability.
    pub mana: Option<u16>,
    pub moves: u16,
    /// This and `ready_in` are in seconds.
    pub cooldown: u16,
    pub ready_in: u64,
    pub state: SlotState,
}

/// Whether the ability in a HUD slot can be used now.
#[derive(Debug, Clone, Copy, Default, PartialEq, Hash, Serialize, JsonSchema)]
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

/// All that a player has learnt about creatures.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Bestiary {
    pub creatures: Vec<Creature>,
    pub families: Vec<Family>,
}

/// The bestiary's page on one kind of creature.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Creature {
    pub name: String,
    pub family: String,
    pub percent: usize,
    pub lore: String,
    /// Each fact is a label and a value.
    pub facts: Vec<[String; 2]>,
}

/// A family of creatures, with the tree of abilities that can be learnt from it.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Family {
    pub name: String,
    pub lore: String,
    pub insight: u32,
    pub tree: Vec<Node>,
}

/// One ability in a family's tree.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Node {
    pub ability: String,
    pub about: String,
    pub cost: u32,
    pub needs: Vec<String>,
    pub state: &'static str,
}

/// What a client needs in order to speak of this game in its own words.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Game {
    /// What it calls money, mana and the like, by the keys of `words.toml`.
    pub words: BTreeMap<&'static str, String>,
    /// The commands that the player has, in the order in which they win abbreviations.
    pub commands: Vec<String>,
    /// The channels that players can speak on. Each is a command.
    pub channels: Vec<String>,
}

/// The numbers of the prompt, for `Char.Vitals`. The names are those that Mudlet reads.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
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
    /// The openings and conditions that the foe is in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub enemystates: Vec<String>,
}

/// Who the character is and how they stand, for `Char.Status`.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Status {
    pub name: SmolStr,
    pub level: i32,
    pub class: SmolStr,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<SmolStr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<SmolStr>,
    pub gold: u64,
    pub xp: u64,
    pub next_xp: u64,
    pub alignment: i32,
    pub position: &'static str,
}

/// The room that the player is in, for `Room.Info` and the mappers that read it.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Room {
    pub num: u32,
    pub name: String,
    pub area: String,
    pub zone: String,
    pub environment: &'static str,
    pub terrain: &'static str,
    /// The area's lowest vnum, then eastwards, northwards and upwards.
    pub coords: String,
    pub exits: BTreeMap<&'static str, u32>,
    pub details: Vec<&'static str>,
    pub floor: u32,
}

/// The items that the player has, and those that lie in the room.
#[derive(Debug, Clone, Default, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Items {
    pub inv: Vec<Item>,
    pub room: Vec<Item>,
}

/// One item, for `Char.Items`.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Item {
    pub attrib: String,
    pub id: String,
    pub name: String,
    pub pooled: bool,
}

/// What is in a container, for a client that has asked.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Contents {
    /// The container's id.
    pub container: String,
    pub items: Vec<Item>,
}

/// The active party again, in the shape of Aardwolf's `Group` package.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Group {
    pub groupname: String,
    /// A party has no leader, so this is empty.
    pub leader: String,
    pub count: usize,
    pub members: Vec<GroupMember>,
}

/// One member of a `Group`.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct GroupMember {
    pub name: String,
    pub info: BTreeMap<&'static str, i64>,
}

/// Something that was said, for a client's chat window.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Chat {
    pub channel: String,
    pub talker: String,
    pub text: String,
}

/// The answer to a client that has sent credentials.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Login {
    pub success: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
}

/// The reason why the connection is about to close.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, JsonSchema)]
pub struct Goodbye {
    pub reason: String,
    /// The server is going away and not the player, so a client may connect again by itself.
    pub may_return: bool,
}
