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
    /// As used in a sentence: "the Deep".
    pub name: String,
    #[serde(default)]
    pub about: String,
    /// The rooms from which a party goes down.
    pub entrances: Vec<Vnum>,
    /// The lowest level that may go down.
    #[serde(default = "super::one")]
    pub from_level: u32,
    #[serde(default = "super::one")]
    pub first_floor: u32,
    /// The level of the first floor's creatures, and the level that deeper ones come ever nearer to.
    pub levels: [u32; 2],
    /// The same for how many creatures share a room, against a party of three.
    #[serde(default = "usual_packs")]
    pub packs: [u32; 2],
    #[serde(default = "usual_rooms")]
    pub rooms_a_floor: u32,
    /// Patterns for the safe room in which a party arrives.
    pub stairs: Vec<Vnum>,
    /// Patterns for the rooms between.
    pub rooms: Vec<Vnum>,
    /// Patterns for the safe room at a floor's end.
    pub landings: Vec<Vnum>,
    pub bands: Vec<CreatureBand>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guardians: Vec<Vnum>,
    /// A floor whose number is a multiple of this has a guardian.
    #[serde(default = "usual_gap")]
    pub guardian_every: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub twists: Vec<Label>,
    #[serde(default)]
    pub haul: Haul,
    /// What each player pays for each floor that they skip.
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
    pub name: String,
    pub mobiles: Vec<Vnum>,
}

// What each cleared floor adds to a party's takings.
#[derive(Debug, Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Haul {
    /// For each player on the first floor. Deeper floors pay more.
    pub gold: u32,
    pub loot: Option<Label>,
}

// What makes the fights of one floor unlike those of another.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Twist {
    #[serde(skip)]
    pub source: Source,
    pub name: Label,
    pub about: String,
    #[serde(default)]
    pub players: PlayersTwist,
    #[serde(default)]
    pub creatures: CreaturesTwist,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub room_flags: Vec<RoomFlag>,
    pub recovery: Option<Recovery>,
    /// The percentage of the usual number of creatures.
    #[serde(default = "unchanged")]
    pub packs: u32,
    /// The percentage of their usual hit points.
    #[serde(default = "unchanged")]
    pub hit_points: u32,
    /// Whom the creatures keep turning on.
    pub target: Option<Quarry>,
    /// Each death costs each player in the room this share of their hit points.
    pub burst: Option<Toll>,
    /// Each death gives the other creatures in the room this share of their hit points.
    pub rally: Option<Toll>,
    pub hazard: Option<Hazard>,
}

fn unchanged() -> u32 {
    100
}

// What a twist puts on the players.
#[derive(Debug, Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PlayersTwist {
    pub perks: Perks,
    pub affects: Vec<Affect>,
}

// What a twist gives the creatures.
#[derive(Debug, Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct CreaturesTwist {
    pub perks: Perks,
    pub affects: Vec<Affect>,
    pub resist: BTreeMap<Element, i32>,
    pub abilities: Vec<String>,
}

// A share of someone's hit points, and what is told as it goes or comes.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Toll {
    pub percent: u32,
    pub line: String,
}

// Harm that comes again and again, outside a floor's safe rooms.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    pub seconds: u32,
    pub percent: u32,
    pub line: String,
}
