//! Running triggers.
//!
//! A script can change anything, so the rest of the game must never be in the middle of something when one runs. Those
//! that can forbid an act run before it, and `cues::permit` then checks that nothing has moved. All others are queued,
//! and run by `settle` when the command or the timer is over.

mod appearance;
pub mod cues;
mod deeds;
mod echo;
mod fields;
mod references;
mod run;
pub mod schedule;
pub mod tools;
mod variables;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

pub use run::resume;
pub use variables::keep;

use super::Game;
use crate::area::{Cue, Trigger};
use crate::rules::{Pulse, Vnum};
use crate::world::{CharId, ItemId, RoomId, World};

const MOST_QUEUED: usize = 10_000;

/// Whatever can have a trigger or a variable.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Thing {
    Person(CharId),
    Item(ItemId),
    Room(RoomId),
}

/// A trigger's vnum, and for a MOBprog its place too.
pub type TriggerKey = (Vnum, Option<usize>);

#[derive(Default)]
pub struct Scripts {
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
    pub records: BTreeMap<TriggerKey, Record>,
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

impl Thing {
    pub fn exists(self, world: &World) -> bool {
        match self {
            Thing::Person(id) => world.character(id).is_some(),
            Thing::Item(id) => world.item(id).is_some(),
            Thing::Room(_) => true,
        }
    }

    fn room(self, world: &World) -> Option<RoomId> {
        match self {
            Thing::Person(id) => world.character(id).map(|person| person.room()),
            Thing::Item(id) => world.item(id).and_then(|_| world.room_of_item(id)),
            Thing::Room(id) => Some(id),
        }
    }

    fn person(self) -> Option<CharId> {
        if let Thing::Person(id) = self { Some(id) } else { None }
    }

    fn item(self) -> Option<ItemId> {
        if let Thing::Item(id) = self { Some(id) } else { None }
    }
}

fn key_of(trigger: &Trigger) -> TriggerKey {
    (trigger.vnum, trigger.program.map(|(_, index)| index))
}

fn vnums_of(game: &Game, owner: Thing) -> impl Iterator<Item = Vnum> {
    let (world, changes) = (&game.world, game.scripts.attached.get(&owner));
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

pub fn listens(game: &Game, owner: Thing, cue: Cue) -> bool {
    !matches!(owner, Thing::Person(id) if game.world[id].is_player())
        && triggers_of(game, owner).any(|trigger| trigger.on.contains(cue))
}

pub fn attach(game: &mut Game, owner: Thing, trigger: Vnum) {
    game.scripts.attached.entry(owner).or_default().insert(trigger, true);
}

/// With `None`, all of them. Returns whether there was any. One that is waiting is stopped.
fn detach(game: &mut Game, owner: Thing, trigger: Option<Vnum>) -> bool {
    let gone: Vec<Vnum> = vnums_of(game, owner).filter(|&vnum| trigger.is_none_or(|trigger| trigger == vnum)).collect();
    for &vnum in &gone {
        game.scripts.attached.entry(owner).or_default().remove(&vnum);
        if vnums_of(game, owner).any(|own| own == vnum) {
            game.scripts.attached.entry(owner).or_default().insert(vnum, false);
        }
        game.scripts.busy.remove(&(owner, (vnum, None)));
    }
    !gone.is_empty()
}

fn enqueue(game: &mut Game, queued: Queued) {
    if game.scripts.queue.len() < MOST_QUEUED || !matches!(queued, Queued::Cue(..)) {
        game.scripts.queue.push_back((game.scripts.depth, queued));
    }
}

/// Runs what has been queued. To be called only where nothing else is under way.
pub fn settle(game: &mut Game) {
    while let Some((depth, queued)) = game.scripts.queue.pop_front() {
        game.scripts.depth = depth;
        game.guarded(|game| cues::carry_out(game, queued));
    }
    game.scripts.depth = 0;
}
