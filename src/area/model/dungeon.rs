//! Endless dungeons, whose floors are put together for each party, and the twists of those floors.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Label, Quarry, Recovery, RoomFlag};
use crate::area::Source;
use crate::rules::{Affect, Element, Perks, Vnum};

// The parts that an endless dungeon is put together from.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Dungeon {
    #[serde(skip)]
    pub source: Source,
    /// Required. Its name in a sentence.
    pub name: String,
    /// Shown by `deep`.
    #[serde(default)]
    pub about: String,
    /// Required. The rooms in which `descend` works.
    pub entrances: Vec<Vnum>,
    /// The lowest level that may descend; 1 by default.
    #[serde(default = "super::one")]
    pub from_level: u32,
    /// The first floor's number; 1 by default.
    #[serde(default = "super::one")]
    pub first_floor: u32,
    /// Required. The first floor's creature level, and the limit that deeper floors approach.
    pub levels: [u32; 2],
    /// Likewise, the creatures in a room against three players; `[1, 4]` by default.
    #[serde(default = "usual_packs")]
    pub packs: [u32; 2],
    /// The rooms between stair and landing; 6 by default.
    #[serde(default = "usual_rooms")]
    pub rooms_a_floor: u32,
    /// Required. Patterns for a floor's safe first room.
    pub stairs: Vec<Vnum>,
    /// Required. Patterns for the rooms between.
    pub rooms: Vec<Vnum>,
    /// Required. Patterns for its safe last room.
    pub landings: Vec<Vnum>,
    /// Required. Groups with a `name` and `mobiles`; one holds each floor.
    pub bands: Vec<CreatureBand>,
    /// The bosses that guard some floors.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guardians: Vec<Vnum>,
    /// The floors from one guardian to the next; 5 by default.
    #[serde(default = "usual_gap")]
    pub guardian_every: u32,
    /// The twists, of which each floor has one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub twists: Vec<Label>,
    /// Each player's `gold` on the first floor, and the `loot` table.
    #[serde(default)]
    pub haul: Haul,
    /// Each player's price for each floor skipped; 200 by default.
    #[serde(default = "usual_fare")]
    pub fare: u32,
}

fn usual_packs() -> [u32; 2] {
    [1, 4]
}

fn usual_rooms() -> u32 {
    6
}

fn usual_gap() -> u32 {
    5
}

fn usual_fare() -> u32 {
    200
}

impl Dungeon {
    /// What it is known by in saves and rankings.
    pub fn label(&self) -> Label {
        self.name.clone().into()
    }

    pub fn patterns(&self) -> impl Iterator<Item = Vnum> {
        self.stairs.iter().chain(&self.rooms).chain(&self.landings).copied()
    }

    pub fn creatures(&self) -> impl Iterator<Item = Vnum> {
        self.bands.iter().flat_map(|band| &band.mobiles).chain(&self.guardians).copied()
    }

    pub fn has_guardian_on(&self, floor: u32) -> bool {
        !self.guardians.is_empty() && floor.is_multiple_of(self.guardian_every)
    }
}

// The creatures that hold one floor together.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreatureBand {
    /// Required. The band's name.
    pub name: String,
    /// Required. Its members' vnums.
    pub mobiles: Vec<Vnum>,
}

// What each cleared floor adds to a party's takings.
#[derive(Debug, Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Haul {
    /// For each player on the first floor. Deeper floors pay more.
    pub gold: u32,
    /// The loot table from which its items are rolled.
    pub loot: Option<Label>,
}

// What makes the fights of one floor unlike those of another.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Twist {
    #[serde(skip)]
    pub source: Source,
    /// Required. The twist's name.
    pub name: Label,
    /// Required. What players are told of it.
    pub about: String,
    /// The `perks` and `affects` of players and minions.
    #[serde(default)]
    pub players: PlayersTwist,
    /// The creatures' `perks`, `affects`, `resist` and `abilities`.
    #[serde(default)]
    pub creatures: CreaturesTwist,
    /// Only `dark`, `no-magic`, `soundproof` or `no-track`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub room_flags: Vec<RoomFlag>,
    /// The rooms' rates of recovery.
    pub recovery: Option<Recovery>,
    /// The percentage of the usual number of creatures.
    #[serde(default = "unchanged")]
    pub packs: u32,
    /// The percentage of their usual hit points.
    #[serde(default = "unchanged")]
    pub hit_points: u32,
    /// Whom they turn on every fourth round.
    pub target: Option<Quarry>,
    /// Each death costs the players there a `percent` of their hit points, with a `line`.
    pub burst: Option<Toll>,
    /// Like `burst`, but it heals the other creatures.
    pub rally: Option<Toll>,
    /// Like `burst`, but it comes every so many `seconds` until the floor is cleared.
    pub hazard: Option<Hazard>,
}

fn unchanged() -> u32 {
    100
}

// What a twist puts on the players.
#[derive(Debug, Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PlayersTwist {
    /// The perks that players and their minions have.
    pub perks: Perks,
    /// The affects that players and their minions have.
    pub affects: Vec<Affect>,
}

// What a twist gives the creatures.
#[derive(Debug, Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CreaturesTwist {
    /// The perks that the creatures gain.
    pub perks: Perks,
    /// The affects that the creatures gain.
    pub affects: Vec<Affect>,
    /// From -100 to 200 for each element, in place of their own.
    pub resist: BTreeMap<Element, i32>,
    /// The abilities that the creatures gain.
    pub abilities: Vec<String>,
}

// A share of someone's hit points, and what is told as it goes or comes.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Toll {
    /// Required. The share of hit points, from 1 to 100.
    pub percent: u32,
    /// Required. What the room is told.
    pub line: String,
}

// Harm that comes again and again, outside a floor's safe rooms.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    /// Required. The time between wounds, from 2 to 3600.
    pub seconds: u32,
    /// Required. The share of hit points that each takes, from 1 to 100.
    pub percent: u32,
    /// Required. What the players are told.
    pub line: String,
}
