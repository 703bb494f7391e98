//! Running triggers.
//!
//! A script can change anything, so the rest of the game must never be in the middle of something when one runs. Those
//! that can forbid an act run before it, and `permission::ask` then checks that nothing has moved. All others are
//! queued, and run by `run_queued` when the command or the timer is over.

mod actions;
mod doors;
mod echo;
mod fields;
mod fights;
mod firing;
mod hooks;
mod memory;
mod objects;
mod permission;
mod queue;
mod references;
mod restraint;
mod run;
pub mod schedule;
mod specials;
mod spells;
mod substitution;
pub mod tools;
mod triggers;
mod variables;

use std::collections::{BTreeMap, VecDeque};

use crate::game::core::feature::{PlayerDataKind, StateKind};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Thing, TriggerKey};
use crate::rules::{Pulse, Vnum};
use crate::world::CharId;

pub use firing::run_command;
pub use queue::run_queued;
pub use run::resume;
pub use variables::note_on_player;

pub const FEATURE: Feature = Feature {
    name: "scripts",
    states: &[StateKind::of::<Scripts>()],
    player_data: &[PlayerDataKind::of::<variables::PlayerVariables>()],
    hears: Some(hooks::hear),
    answers: Answers {
        may_act: Some(permission::may_act),
        is_kept_out: Some(permission::is_kept_out),
        is_turned_back: Some(permission::is_turned_back),
        is_scripted: Some(triggers::listens),
        takes_turn: Some(specials::take_turn),
        adjust_damage: Some(fights::adjust_damage),
        delays_death: Some(fights::delay_death),
        delays_flight: Some(fights::delay_flight),
        ..Answers::NONE
    },
    ..Feature::NONE
};

/// All that scripts remember, and those of them that are under way.
#[derive(Default)]
struct Scripts {
    /// A thing has an entry only if a script has left something on it.
    notes: BTreeMap<Thing, Notes>,
    /// How each thing's triggers differ from those of its prototype.
    attachments: BTreeMap<Thing, BTreeMap<Vnum, triggers::Attachment>>,
    /// The triggers that have started, and do not fire again until they end. One that waits has its run here, and one
    /// that is running has `None`.
    busy: BTreeMap<(Thing, TriggerKey), Option<run::Run>>,
    queue: VecDeque<queue::Entry>,
    /// How many scripts have led to the one that is running.
    depth: u8,
    steps: run::StepCounter,
    rewards: restraint::Rewards,
    global_prototypes: schedule::GlobalPrototypes,
    statistics: BTreeMap<TriggerKey, tools::Statistics>,
    /// The trigger that each builder is tracing.
    traces: BTreeMap<CharId, Vnum>,
}

/// What scripts have left on one character, item or room.
#[derive(Default)]
struct Notes {
    /// The variables, by name and context.
    variables: BTreeMap<(String, i64), String>,
    /// The context that the `context` command last chose.
    context: i64,
    /// The people whom a mobile remembers, with the latest last.
    memory: Vec<memory::Memory>,
    /// When its `timer` triggers are due. An item keeps its own, since that is saved.
    timer: Option<Pulse>,
    /// Whether its death is already in the queue.
    is_dying: bool,
}

impl Scripts {
    fn notes_mut(&mut self, thing: Thing) -> &mut Notes {
        self.notes.entry(thing).or_default()
    }
}

impl Game {
    fn scripts(&self) -> &Scripts {
        self.states.get()
    }

    fn scripts_mut(&mut self) -> &mut Scripts {
        self.states.get_mut()
    }
}
