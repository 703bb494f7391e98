//! Items in play: carrying, wearing, eating and drinking, and their decay.

pub mod carry;
pub mod consume;
pub mod decay;
pub mod describe;
pub mod facts;
pub mod limits;
pub mod wear;

use crate::game::core::{Game, Outcome, Refusal};
use crate::world::{CharId, ItemId, Place};

/// Does `step` to each item, going on past refusals and telling each different one once.
pub fn each(
    game: &mut Game,
    me: CharId,
    items: Vec<ItemId>,
    mut step: impl FnMut(&mut Game, ItemId) -> Outcome,
) -> Outcome {
    let room = game.world[me].room();
    let places: Vec<Place> = items.iter().map(|&item| game.world[item].place()).collect();
    let mut told = Vec::new();
    for (item, place) in items.into_iter().zip(places) {
        // A script may have changed anything since the last step.
        let is_still_here = game.world.character(me).is_some_and(|me| me.room() == room);
        let is_unmoved = game.world.item(item).is_some_and(|item| item.place() == place);
        if !is_still_here || !is_unmoved {
            continue;
        }
        let outcome = step(game, item);
        if let Err(Refusal::Because(reason)) = outcome
            && !told.contains(&reason)
        {
            game.report(me, Err(reason.as_str().into()));
            told.push(reason);
        }
    }
    Ok(())
}
