//! Tables of rolled loot. `area::rolling` draws from them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Label;
use crate::area::Source;
use crate::rules::{Affect, Apply, Vnum};

// The plain objects that a roll starts from, and what it may add to them.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LootTable {
    #[serde(skip)]
    pub source: Source,
    /// Required. The table's name.
    pub name: Label,
    /// Required. The plain objects, each wearable and with a `level`.
    pub objects: Vec<Vnum>,
    /// Required. The applies that may be drawn, each with its adjectives.
    pub applies: BTreeMap<Apply, Vec<String>>,
    /// The affects that may be drawn, each with its endings.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub affects: BTreeMap<Affect, Vec<String>>,
    /// The percentage of common rolls with an affect; 10 by default.
    #[serde(default = "usual_affect_chance")]
    pub affect_chance: u32,
    /// The better rolls, each with `name`, `chance` and `affect_chance`; by default rare (15, 60) and fabled (4, 100).
    #[serde(default = "usual_grades")]
    pub grades: Vec<Grade>,
}

// One rarity of a roll. The balance matrix gives it the budget of a load of that chance.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    /// Required. What such a roll is called.
    pub name: Label,
    /// Required. The percentage of rolls that have this grade.
    pub chance: u32,
    /// The percentage of those that have an affect; 0 by default.
    #[serde(default)]
    pub affect_chance: u32,
}

fn usual_affect_chance() -> u32 {
    10
}

fn usual_grades() -> Vec<Grade> {
    let grade = |name: &str, chance, affect_chance| Grade { name: name.to_owned().into(), chance, affect_chance };
    vec![grade("rare", 15, 60), grade("fabled", 4, 100)]
}

// Rolled loot that a mobile leaves in its corpse.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LootDrop {
    /// Required. The loot table's name.
    pub loot: Label,
    /// The percent chance of each roll; 100 by default.
    #[serde(default = "always")]
    pub chance: u32,
    /// The number of rolls, up to 20; 1 by default.
    #[serde(default = "super::one")]
    pub count: u32,
}

fn always() -> u32 {
    100
}

/// How an item was rolled, which is all that it takes to roll a part of it again. It is saved, so it never changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rolled {
    pub table: String,
    pub grade: String,
    /// The percent chance of its grade, which its budget goes by.
    pub chance: u32,
    /// How often a smith has worked on it.
    pub reworked: u32,
}
