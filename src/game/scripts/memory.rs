//! The people whom a mobile has been told to remember, and what happens when it meets them again.

use super::firing::Occasion;
use super::queue::{Queued, enqueue};
use super::triggers::listens;
use crate::area::Cue;
use crate::game::core::{Game, Thing, sight};
use crate::world::CharId;

const MAX_REMEMBERED: usize = 50;

/// Someone whom a mobile remembers.
pub(super) struct Memory {
    person: CharId,
    /// What the mobile does when they meet. If it is empty, the `memory` trigger runs.
    command: String,
}

/// Remembers someone as the latest, and forgets the oldest if there are too many.
pub(super) fn remember(game: &mut Game, owner: Thing, person: CharId, command: String) {
    forget(game, owner, person);
    let memories = &mut game.scripts_mut().notes_mut(owner).memory;
    memories.push(Memory { person, command });
    let excess = memories.len().saturating_sub(MAX_REMEMBERED);
    memories.drain(..excess);
}

/// Returns what was remembered of the person, if anything was.
pub(super) fn forget(game: &mut Game, owner: Thing, person: CharId) -> Option<Memory> {
    let memories = &mut game.scripts_mut().notes_mut(owner).memory;
    let index = memories.iter().position(|memory| memory.person == person)?;
    Some(memories.remove(index))
}

/// The person who was remembered last, unless they have left the game.
pub(super) fn latest(game: &Game, owner: Thing) -> Option<Thing> {
    let memory = game.scripts().notes.get(&owner)?.memory.last()?;
    let person = Thing::Person(memory.person);
    person.exists(&game.world).then_some(person)
}

/// After a step, mobiles with a `memory` trigger recognise the walker, and a walking mobile recognises those here.
pub(super) fn recognise(game: &mut Game, walker: CharId) {
    if game.scripts().notes.is_empty() {
        return;
    }
    let others = game.world.room_of(walker).people().iter().filter(|&&other| other != walker);
    let pairs = others.flat_map(|&other| [(other, walker), (walker, other)]);
    let could_recognise = |&(mobile, person): &(CharId, CharId)| {
        listens(game, Thing::Person(mobile), Cue::Memory) && sight::sees(&game.world, mobile, person)
    };
    let meetings: Vec<(CharId, CharId)> = pairs.filter(could_recognise).collect();
    for (mobile, person) in meetings {
        let owner = Thing::Person(mobile);
        let Some(memory) = forget(game, owner, person) else { continue };
        if memory.command.is_empty() {
            enqueue(game, Queued::Fire(owner, Occasion::by(Cue::Memory, person)));
        } else {
            enqueue(game, Queued::Command(mobile, memory.command));
        }
    }
}
