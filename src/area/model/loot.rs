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
    pub name: Label,
    pub objects: Vec<Vnum>,
    /// The applies that may be drawn, each with the adjectives that name it.
    pub applies: BTreeMap<Apply, Vec<String>>,
    /// The affects that may be drawn, each with the endings that name it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub affects: BTreeMap<Affect, Vec<String>>,
    /// The percentage of common rolls that have an affect.
    #[serde(default = "usual_affect_chance")]
    pub affect_chance: u32,
    /// The rolls that are better than common.
    #[serde(default = "usual_grades")]
    pub grades: Vec<Grade>,
}

// One rarity of a roll. The balance matrix gives it the budget of a load of that chance.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Grade {
    pub name: Label,
    /// The percentage of rolls that have it.
    pub chance: u32,
    /// The percentage of those that have an affect.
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
    pub loot: Label,
    /// The percent chance of each.
    #[serde(default = "always")]
    pub chance: u32,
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
