//! Doing one thing to many items, as `get all` does, within a bound on the output of one command.

use crate::game::core::{Game, Outcome, Refusal};
use crate::text::Style;
use crate::world::{CharId, ItemId, Place};

/// More than a character can carry and wear, so that one command empties a player's corpse.
const MOST_DONE: usize = 100;
const MOST_REFUSALS: usize = 20;

/// Does `step` to each item, going on past refusals and telling each different one once.
pub fn each(
    game: &mut Game,
    me: CharId,
    items: Vec<ItemId>,
    step: impl FnMut(&mut Game, ItemId) -> Outcome,
) -> Outcome {
    Batch::of(me).each(game, items, step);
    Ok(())
}

/// What one command has done so far.
pub struct Batch {
    me: CharId,
    done: usize,
    refusals: Vec<String>,
    is_over: bool,
}

impl Batch {
    pub fn of(me: CharId) -> Batch {
        Batch { me, done: 0, refusals: Vec::new(), is_over: false }
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn each(&mut self, game: &mut Game, items: Vec<ItemId>, mut step: impl FnMut(&mut Game, ItemId) -> Outcome) {
        let room = game.world[self.me].room();
        let places: Vec<Place> = items.iter().map(|&item| game.world[item].place()).collect();
        for (item, place) in items.into_iter().zip(places) {
            if self.done == MOST_DONE {
                self.end(game, &format!("That is {MOST_DONE} things, the most at one time. Type it again for more."));
                return;
            }
            // A script may have changed anything since the last step.
            if game.world.item(item).is_none_or(|item| item.place() != place) {
                continue;
            }
            match step(game, item) {
                Ok(()) => self.done += 1,
                Err(refusal) => self.tell(game, refusal),
            }
            if game.world.character(self.me).is_none_or(|me| me.room() != room) {
                self.is_over = true;
                return;
            }
        }
    }

    /// Tells a refusal, unless it has been told already or there have been too many.
    pub fn tell(&mut self, game: &mut Game, refusal: Refusal) {
        let Refusal::Because(reason) = refusal else { return };
        if self.refusals.len() > MOST_REFUSALS || self.refusals.contains(&reason) {
            return;
        }
        let is_last = self.refusals.len() == MOST_REFUSALS;
        let told = if is_last { "And so on, for others." } else { &reason };
        game.report(self.me, Err(told.into()));
        self.refusals.push(reason);
    }

    pub fn end(&mut self, game: &mut Game, why: &str) {
        self.is_over = true;
        game.tell(self.me, Style::Notice.on(why));
    }
}
