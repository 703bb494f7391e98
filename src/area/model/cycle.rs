//! Cycles on the game's clock, such as a tide, and what their phases make of a room.
//!
//! In the types that are read as they are written, a field's doc comment is its description in the JSON Schema.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Exit, Label, RoomProto};
use crate::area::{Atlas, Source};
use crate::rules::{Clock, Direction, Pulse, Sector, Span, Vnum};
use crate::text::Markup;

// Phases that follow each other for ever.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cycle {
    #[serde(skip)]
    pub source: Source,
    /// Required. The cycle's name.
    pub name: Label,
    /// The game hours from the first midnight to the first phase. A new world starts at hour 7.
    #[serde(default)]
    pub offset: u32,
    /// How long before each phase its `warning` comes; 60 by default.
    #[serde(default = "a_minute")]
    pub warning_seconds: u32,
    /// Required. From 2 to 50, in order.
    pub phases: Vec<CyclePhase>,
}

fn a_minute() -> u32 {
    60
}

// One stretch of a cycle.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CyclePhase {
    /// Required. No two phases in a game share one.
    pub name: Label,
    /// Required. Its length in game hours.
    pub hours: u32,
    /// Shown by `cycles`.
    #[serde(default)]
    pub about: String,
    /// Told as it begins, in the rooms that the cycle changes.
    #[serde(default)]
    pub line: String,
    /// Told in those rooms beforehand.
    #[serde(default)]
    pub warning: String,
}

/// Where a cycle stands at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CycleTime {
    /// How many times it has come round.
    pub round: u64,
    /// The index of the present phase.
    pub phase: usize,
    pub phase_ends: Pulse,
}

impl Cycle {
    pub fn at(&self, now: Pulse) -> CycleTime {
        let period: u64 = self.phases.iter().map(|phase| u64::from(phase.hours)).sum();
        let clock = Clock::at(now);
        // A whole period is added, so that the offset cannot take the count below zero.
        let hours = clock.days * 24 + u64::from(clock.hour) + period - u64::from(self.offset) % period;
        let mut hours_in = hours % period;
        let mut phase = 0;
        while hours_in >= self.phases[phase].hours.into() {
            hours_in -= u64::from(self.phases[phase].hours);
            phase += 1;
        }
        let hour_began = Pulse(now.0 - now.0 % Span::GAME_HOUR.0);
        let hours_left = self.phases[phase].hours - hours_in as u32;
        CycleTime { round: hours / period, phase, phase_ends: hour_began + Span::GAME_HOUR.times(hours_left) }
    }

    pub fn phase_at(&self, now: Pulse) -> &CyclePhase {
        &self.phases[self.at(now).phase]
    }

    /// Whether a phase begins at that very moment.
    pub fn turns_at(&self, now: Pulse) -> bool {
        self.at(Pulse(now.0.saturating_sub(1))).phase != self.at(now).phase
    }

    /// Each phase that is to come in one round, with its start. The present one comes again last.
    pub fn coming(&self, now: Pulse) -> Vec<(&CyclePhase, Pulse)> {
        let mut coming = Vec::new();
        let mut moment = now;
        for _ in &self.phases {
            moment = self.at(moment).phase_ends;
            coming.push((self.phase_at(moment), moment));
        }
        coming
    }

    pub fn has_any_of(&self, phases: &[Label]) -> bool {
        self.phases.iter().any(|phase| phases.contains(&phase.name))
    }
}

impl Atlas {
    /// Whether it is one of those phases. Naming none means always.
    pub fn is_during(&self, phases: &[Label], now: Pulse) -> bool {
        phases.is_empty() || self.cycles.iter().any(|cycle| phases.contains(&cycle.phase_at(now).name))
    }

    /// The room as the phases of that moment make it, or `None` if they leave it as it was written.
    pub fn changed_room(&self, written: &RoomProto, now: Pulse) -> Option<RoomProto> {
        let mut changed = None;
        for change in written.changes.iter().filter(|change| self.is_during(&change.during, now)) {
            change.make(changed.get_or_insert_with(|| written.clone()));
        }
        changed
    }
}

// How a room differs during some phases.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RoomChange {
    /// Required. The phases in which it applies.
    pub during: Vec<Label>,
    /// Replaces the room's name.
    pub name: Option<String>,
    /// Replaces the room's description.
    pub description: Option<String>,
    /// Follows the description.
    pub adds: Option<String>,
    /// Replaces the room's sector.
    pub sector: Option<Sector>,
    /// Replaces the room's idle lines.
    pub ambient: Option<Vec<String>>,
    /// The exits that are gone meanwhile.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub closes: Vec<Direction>,
    /// The exits that are there only meanwhile, each with its room.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub opens: BTreeMap<Direction, Vnum>,
    /// Keeps players out of the room.
    pub covered: Option<Covering>,
}

// What keeps everyone out of a room.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Covering {
    /// Required. The room, never itself covered, to which players and their things are carried.
    pub washes_to: Vnum,
    /// Told to one who tries to walk in.
    pub refusal: Option<String>,
    /// Told to one who is carried away.
    pub line: Option<String>,
}

impl RoomChange {
    fn make(&self, room: &mut RoomProto) {
        if let Some(name) = &self.name {
            room.name = Markup::line(name);
        }
        if self.description.is_some() || self.adds.is_some() {
            room.browser_description = Markup::default();
        }
        if let Some(description) = &self.description {
            room.description = Markup::new(description);
        }
        if let Some(more) = &self.adds {
            room.description = Markup::new(&format!("{}\n{}", room.description.source(), more.trim()));
        }
        if let Some(ambient) = &self.ambient {
            room.ambient.clone_from(ambient);
        }
        room.sector = self.sector.unwrap_or(room.sector);
        room.exits.retain(|way, _| !self.closes.contains(way));
        for (&way, &to) in &self.opens {
            room.exits.insert(way, Exit::plain(to));
        }
        if let Some(covering) = &self.covered {
            room.covering = Some(Box::new(covering.clone()));
        }
    }
}
