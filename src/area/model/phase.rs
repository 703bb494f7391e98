//! The phases of a boss's fight.

use serde::{Deserialize, Serialize};

use crate::area::Line;
use crate::rules::{Perks, Vnum, named};

named! {
    /// Whom a boss turns on.
    pub enum Quarry as "target" { Weakest, Healer, Strongest, Random }
}

/// One stage of a boss's fight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// Required. The percentage of hit points at which it begins.
    pub at: u8,
    /// Told as it begins; `$n` is the boss.
    pub line: Option<Line>,
    /// Up to 8 mobiles that join the fight.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub helpers: Vec<Vnum>,
    /// Powers that the boss uses in turn, whatever their cost and cooldown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<String>,
    /// The ordinary rounds before each power; 4 by default.
    #[serde(default = "usual_gap")]
    pub every: u8,
    /// Whom the boss turns on, at first and before each power.
    pub target: Option<Quarry>,
    /// The boss's perks meanwhile.
    #[serde(default, skip_serializing_if = "Perks::is_empty")]
    pub perks: Perks,
}

fn usual_gap() -> u8 {
    4
}
