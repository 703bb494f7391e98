//! Running triggers.
//!
//! A script can change anything, so the rest of the game must never be in the middle of something when one runs. Those
//! that can forbid an act run before it, and `cues::ask` then checks that nothing has moved. All others are queued,
//! and run by `run_queued` when the command or the timer is over.

mod actions;
mod cues;
mod echo;
mod fields;
mod hooks;
mod objects;
mod references;
mod run;
pub mod schedule;
mod specials;
pub mod tools;
mod variables;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::area::{Cue, Trigger};
use crate::game::core::feature::{PlayerDataKind, StateKind};
use crate::game::core::questions::Answers;
use crate::game::core::{Feature, Game, Thing, TriggerKey};
use crate::rules::{Pulse, Vnum};
use crate::world::CharId;

pub use run::resume;

const MOST_QUEUED: usize = 10_000;

pub const FEATURE: Feature = Feature {
    name: "scripts",
    states: &[StateKind::of::<Scripts>()],
    player_data: &[PlayerDataKind::of::<variables::PlayerVariables>()],
    hears: Some(hooks::hear),
    answers: Answers {
        may_act: Some(hooks::may_act),
        is_turned_back: Some(cues::after_step),
        is_scripted: Some(listens),
        takes_turn: Some(specials::take_turn),
        adjust_damage: Some(cues::damage),
        delays_death: Some(cues::put_off_death),
        delays_flight: Some(cues::put_off_flight),
        ..Answers::NONE
    },
    ..Feature::NONE
};

/// All that scripts remember, and those of them that are under way.
#[derive(Default)]
struct Scripts {
    /// Only for things that a script has left something on.
    notes: BTreeMap<Thing, Notes>,
    /// The triggers that a thing has gained (`true`) or lost, beside its prototype's.
    attached: BTreeMap<Thing, BTreeMap<Vnum, bool>>,
    /// `None` while it is running. It does not fire again until it has ended.
    busy: BTreeMap<(Thing, TriggerKey), Option<run::Run>>,
    queue: VecDeque<(u8, Queued)>,
    /// How many scripts have led to the one that is running.
    depth: u8,
    /// The steps taken in that pulse.
    steps: (Pulse, u32),
    /// The prototypes whose triggers fire with no player near.
    restless: schedule::Restless,
    records: BTreeMap<TriggerKey, Record>,
    traces: BTreeMap<CharId, Vnum>,
}

#[derive(Default)]
struct Notes {
    /// By name and context.
    variables: BTreeMap<(String, i64), String>,
    context: i64,
    /// Whom a mobile has in mind, latest last, each with a command for when they meet.
    memory: Vec<(CharId, String)>,
    timer: Option<Pulse>,
    is_dying: bool,
}

#[derive(Default)]
pub struct Record {
    pub runs: u64,
    pub errors: u64,
    pub last_error: String,
    told_at: Option<Pulse>,
}

enum Queued {
    Cue(Thing, cues::Occasion),
    Death { victim: CharId, killer: Option<CharId> },
    Flight(CharId),
    Order(CharId, String),
}

impl Game {
    fn scripts(&self) -> &Scripts {
        self.states.get()
    }

    fn scripts_mut(&mut self) -> &mut Scripts {
        self.states.get_mut()
    }
}

fn key_of(trigger: &Trigger) -> TriggerKey {
    (trigger.vnum, trigger.program.map(|(_, index)| index))
}

fn vnums_of(game: &Game, owner: Thing) -> impl Iterator<Item = Vnum> {
    let (world, changes) = (&game.world, game.scripts().attached.get(&owner));
    let own: &[Vnum] = match owner {
        Thing::Person(id) => world[id].mobile().map_or(&[], |mobile| &mobile.proto.triggers),
        Thing::Item(id) => &world[id].proto.triggers,
        Thing::Room(id) => &world[id].proto.triggers,
    };
    let gained =
        changes.into_iter().flatten().filter(move |&(vnum, &is_on)| is_on && !own.contains(vnum)).map(|(vnum, _)| vnum);
    own.iter().filter(move |vnum| changes.and_then(|changes| changes.get(vnum)) != Some(&false)).chain(gained).copied()
}

fn triggers_of(game: &Game, owner: Thing) -> impl Iterator<Item = &Arc<Trigger>> {
    let atlas = &game.world.atlas;
    let programs = owner.person().and_then(|id| atlas.programs.get(&game.world[id].vnum()?));
    vnums_of(game, owner).filter_map(|vnum| atlas.triggers.get(&vnum)).chain(programs.into_iter().flatten())
}

fn listens(game: &Game, owner: Thing, cue: Cue) -> bool {
    !matches!(owner, Thing::Person(id) if game.world[id].is_player())
        && triggers_of(game, owner).any(|trigger| trigger.on.contains(cue))
}

fn attach(game: &mut Game, owner: Thing, trigger: Vnum) {
    game.scripts_mut().attached.entry(owner).or_default().insert(trigger, true);
}

/// With `None`, all of them. Returns whether there was any. One that is waiting is stopped.
fn detach(game: &mut Game, owner: Thing, trigger: Option<Vnum>) -> bool {
    let gone: Vec<Vnum> = vnums_of(game, owner).filter(|&vnum| trigger.is_none_or(|trigger| trigger == vnum)).collect();
    for &vnum in &gone {
        game.scripts_mut().attached.entry(owner).or_default().remove(&vnum);
        if vnums_of(game, owner).any(|own| own == vnum) {
            game.scripts_mut().attached.entry(owner).or_default().insert(vnum, false);
        }
        game.scripts_mut().busy.remove(&(owner, (vnum, None)));
    }
    !gone.is_empty()
}

fn enqueue(game: &mut Game, queued: Queued) {
    let scripts = game.scripts_mut();
    if scripts.queue.len() < MOST_QUEUED || !matches!(queued, Queued::Cue(..)) {
        scripts.queue.push_back((scripts.depth, queued));
    }
}

/// Runs what has been queued. To be called only where nothing else is under way.
pub fn run_queued(game: &mut Game) {
    while let Some((depth, queued)) = game.scripts_mut().queue.pop_front() {
        game.scripts_mut().depth = depth;
        game.guarded(|game| cues::carry_out(game, queued));
    }
    game.scripts_mut().depth = 0;
}
