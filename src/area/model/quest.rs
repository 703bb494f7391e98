//! Quests and their steps.

use std::ops::RangeInclusive;

use crate::area::Source;
use crate::rules::{Gold, Vnum};
use crate::text::Markup;

/// A task that a mobile offers, with its steps and its reward.
#[derive(Debug, Clone, PartialEq)]
pub struct Quest {
    pub vnum: Vnum,
    pub source: Source,
    pub name: String,
    pub giver: Option<Vnum>,
    pub offer: Markup,
    pub thanks: Markup,
    pub levels: RangeInclusive<i32>,
    /// The quest that must be finished first.
    pub after: Option<Vnum>,
    pub repeatable: bool,
    /// It can be done again on each real day.
    pub daily: bool,
    /// Handed over with the quest, such as a letter to deliver.
    pub gives: Vec<Vnum>,
    pub steps: Vec<Step>,
    pub xp: u64,
    pub gold: Gold,
    pub items: Vec<Vnum>,
    pub allow: super::Waivers,
}

/// One step of a quest: a goal, and how many times it must be met.
#[derive(Debug, Clone, PartialEq)]
pub struct Step {
    pub goal: Goal,
    pub count: u32,
    /// Replaces the quest log's own wording.
    pub text: Markup,
    /// Shown when the step is done.
    pub reply: Markup,
}

/// What a step of a quest asks for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Goal {
    Kill(Vnum),
    /// Bring it to the giver.
    Fetch(Vnum),
    Deliver {
        object: Vnum,
        to: Vnum,
    },
    Visit(Vnum),
    Talk(Vnum),
    /// Stand in that room with no mobile left in it.
    Clear(Vnum),
}
