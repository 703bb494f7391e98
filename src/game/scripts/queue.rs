//! The work that waits until the command or the timer is over.

use super::firing::{Occasion, fire};
use super::restraint::{self, Restraint};
use super::triggers::listens;
use super::{actions, fights};
use crate::area::Cue;
use crate::game::core::{Game, Thing};
use crate::world::CharId;

/// Once the queue is this long, triggers are dropped. Other work never is.
const MAX_QUEUED: usize = 10_000;

/// A piece of work that has been put off.
pub(super) enum Queued {
    Fire(Thing, Occasion),
    Death { victim: CharId, killer: Option<CharId> },
    Flight(CharId),
    Command(CharId, String),
}

/// A place in the queue.
pub(super) struct Entry {
    /// How many scripts led to it, so that scripts cannot set each other off for ever through the queue.
    depth: u8,
    work: Queued,
}

pub(super) fn is_full(game: &Game) -> bool {
    game.scripts().queue.len() >= MAX_QUEUED
}

pub(super) fn enqueue(game: &mut Game, work: Queued) {
    let scripts = game.scripts_mut();
    if scripts.queue.len() >= MAX_QUEUED && matches!(work, Queued::Fire(..)) {
        return;
    }
    scripts.queue.push_back(Entry { depth: scripts.depth, work });
}

/// Queues the owner's triggers of that type. The occasion is made only if it has any.
pub(super) fn notify(game: &mut Game, owner: Thing, cue: Cue, occasion: impl FnOnce(Cue) -> Occasion) {
    if listens(game, owner, cue) {
        enqueue(game, Queued::Fire(owner, occasion(cue)));
    }
}

/// Runs what has been queued. Call it only where nothing else is under way.
pub fn run_queued(game: &mut Game) {
    while let Some(Entry { depth, work }) = game.scripts_mut().queue.pop_front() {
        game.scripts_mut().depth = depth;
        game.guarded(|game| carry_out(game, work));
    }
    game.scripts_mut().depth = 0;
}

fn carry_out(game: &mut Game, work: Queued) {
    match work {
        Queued::Fire(owner, occasion) => {
            fire(game, owner, &occasion);
        }
        Queued::Death { victim, killer } => fights::die(game, victim, killer),
        Queued::Flight(me) => fights::flee(game, me),
        Queued::Command(mobile, line) if game.world.character(mobile).is_some() => {
            let ceiling = Restraint::of(game, Thing::Person(mobile), None).map(|restraint| restraint.ceiling);
            restraint::under(game, ceiling, |game| actions::force(game, mobile, &line));
        }
        Queued::Command(..) => {}
    }
}
