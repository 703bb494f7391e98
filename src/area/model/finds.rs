//! What can be turned up by searching and digging, and the collections that it makes.

use serde::{Deserialize, Serialize};

use super::Label;
use crate::area::Source;
use crate::rules::{Dice, Vnum, named};

named! {
    /// How something hidden is turned up. Each is also the command.
    pub enum Seeking as "way to find things" { Search, Dig }
}

// A table of what lies hidden in some rooms. Its limits are each player's own.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Finds {
    #[serde(skip)]
    pub source: Source,
    pub name: Label,
    pub by: Seeking,
    pub rooms: Vec<Vnum>,
    /// The phases in which anything can be found; any by default.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub during: Vec<Label>,
    /// The cycle whose every round lifts the limits; a game day by default.
    pub renews: Option<Label>,
    #[serde(default = "usual_tries")]
    pub tries_a_room: u32,
    /// The most finds in all its rooms together.
    #[serde(default = "usual_most")]
    pub most: u32,
    /// The percentage of tries that find something.
    #[serde(default = "usual_chance")]
    pub chance: u32,
    /// An object that must be carried.
    pub tool: Option<Vnum>,
    /// One of these is told when a try finds nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nothing: Vec<String>,
    pub things: Vec<Find>,
}

fn usual_tries() -> u32 {
    2
}

fn usual_most() -> u32 {
    10
}

fn usual_chance() -> u32 {
    65
}

// One entry of a table of finds. It has one of object, gold and mobile.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Find {
    pub object: Option<Vnum>,
    pub gold: Option<Dice>,
    pub mobile: Option<Vnum>,
    /// How often it comes, beside the others.
    #[serde(default = "super::one")]
    pub weight: u32,
}

impl Finds {
    /// Each entry, with the chance in a hundred that one try turns it up. That is rounded up.
    pub fn chances(&self) -> impl Iterator<Item = (&Find, u32)> {
        let all: u64 = self.things.iter().map(|find| u64::from(find.weight)).sum();
        let chance_of = move |find: &Find| (u64::from(self.chance) * u64::from(find.weight)).div_ceil(all) as u32;
        self.things.iter().map(move |find| (find, chance_of(find)))
    }
}

// A set of objects of which a mobile wants one each, from each player.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Collection {
    #[serde(skip)]
    pub source: Source,
    pub name: Label,
    pub keeper: Vnum,
    #[serde(default)]
    pub about: String,
    pub objects: Vec<Vnum>,
    /// The gold for each new piece.
    #[serde(default)]
    pub pays: u32,
    /// Told when it is complete.
    #[serde(default)]
    pub thanks: String,
    #[serde(default)]
    pub reward: Reward,
}

// What a quest or a collection pays at its end.
#[derive(Debug, Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Reward {
    pub xp: u32,
    pub gold: u32,
    pub items: Vec<Vnum>,
}
