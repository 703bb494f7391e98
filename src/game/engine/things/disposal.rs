//! The only ways in which an item leaves the world. What a player has had goes only by one of the `Fate`s, and never
//! along with something that it happens to be in.

use super::spill;
use crate::game::core::Game;
use crate::world::{ItemId, Place};

/// Why something of a player's may be destroyed. `docs/rules.md` has the same list.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Fate {
    /// Its owner has eaten, drunk, recited or shot it.
    UsedUp,
    Junked,
    /// Its owner has handed it over for a quest.
    Delivered,
    /// A keeper has paid for it, and has no need of it.
    Scrapped,
    /// It has lain on the ground for `game.litter_days`, and so has all that is in it.
    Crumbled,
    /// It was made to last only so long.
    Expired,
    /// The staff have purged it by name.
    Purged,
    /// Its owner is gone for good, 30 days after the staff deleted them. So is all that is in it.
    Erased,
    /// A script has purged it by name.
    Scripted,
    /// Nothing is lost: its coins, its ammunition or its contents have gone elsewhere.
    Emptied,
}

/// Destroys an item that may be a player's. Players' things in it are left in its place, unless its fate is theirs.
pub fn destroy(game: &mut Game, item: ItemId, fate: Fate) {
    if !matches!(fate, Fate::Crumbled | Fate::Erased) {
        tip_out(game, item);
    }
    let thing = &game.world[item];
    if thing.is_players() && fate != Fate::Emptied {
        tracing::debug!(name = %thing.name(), serial = thing.serial().0, ?fate, "a player's thing has left the world");
    }
    game.world.destroy_item(item);
}

/// Destroys something of the game's own, and leaves players' things that were in it. It spares one that is a player's.
pub fn discard(game: &mut Game, item: ItemId) {
    if !game.world[item].is_players() {
        tip_out(game, item);
        game.world.destroy_item(item);
    }
}

fn tip_out(game: &mut Game, container: ItemId) {
    let things = game.world.players_things_in(container);
    match game.world[container].place() {
        Place::Floor(room) => spill::onto_floor(game, things, room),
        Place::Carried(bearer) | Place::Worn(bearer, _) => spill::into_hands(game, things, bearer),
        outside @ (Place::Inside(_) | Place::Vault(_)) => {
            for thing in things {
                game.world.move_item(thing, outside);
            }
        }
    }
}
