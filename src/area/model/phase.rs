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
    /// It begins when the boss is down to this percentage of its hit points.
    pub at: u8,
    /// Told to the room as it begins. $n is the boss.
    pub line: Option<Line>,
    /// The mobiles that join the fight as it begins.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub helpers: Vec<Vnum>,
    /// The powers that the boss uses in turn, whatever they cost.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<String>,
    /// The rounds of ordinary fighting before each of them.
    #[serde(default = "usual_gap")]
    pub every: u8,
    /// Whom it turns on, as the phase begins and before each power.
    pub target: Option<Quarry>,
    /// What it has for as long as the phase lasts.
    #[serde(default, skip_serializing_if = "Perks::is_empty")]
    pub perks: Perks,
}

fn usual_gap() -> u8 {
    4
}
