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
    /// Required. The table's name.
    pub name: Label,
    /// Required. The command that finds things.
    pub by: Seeking,
    /// Required. Where they lie.
    pub rooms: Vec<Vnum>,
    /// The phases in which players can try; any by default.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub during: Vec<Label>,
    /// The cycle whose first phase lifts the limits; by default each game day does.
    pub renews: Option<Label>,
    /// Each player's tries in one room; 2 by default.
    #[serde(default = "usual_tries")]
    pub tries_a_room: u32,
    /// Each player's finds in all its rooms; 10 by default.
    #[serde(default = "usual_most")]
    pub most: u32,
    /// The percentage of tries that find something; 65 by default.
    #[serde(default = "usual_chance")]
    pub chance: u32,
    /// An object that must be carried.
    pub tool: Option<Vnum>,
    /// Lines for a try that fails.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nothing: Vec<String>,
    /// Required. Each is an `object`, `gold` or a `mobile`, drawn by `weight`.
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
    /// An object that is found.
    pub object: Option<Vnum>,
    /// Dice for the coins that are found.
    pub gold: Option<Dice>,
    /// A mobile that comes out and attacks.
    pub mobile: Option<Vnum>,
    /// How often it comes, beside the others; 1 by default.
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
    /// Required. The collection's name.
    pub name: Label,
    /// Required. The mobile that takes one of each piece from every player.
    pub keeper: Vnum,
    /// Shown by `collections NAME`.
    #[serde(default)]
    pub about: String,
    /// Required. The pieces.
    pub objects: Vec<Vnum>,
    /// The gold for each piece.
    #[serde(default)]
    pub pays: u32,
    /// Told when it is complete.
    #[serde(default)]
    pub thanks: String,
    /// The `xp`, `gold` and `items` for the whole set.
    #[serde(default)]
    pub reward: Reward,
}

// What a quest or a collection pays at its end.
#[derive(Debug, Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Reward {
    /// The experience that is given.
    pub xp: u32,
    /// The coins that are given.
    pub gold: u32,
    /// The objects that are given.
    pub items: Vec<Vnum>,
}
