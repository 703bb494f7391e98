//! The checks that many commands share. The dispatcher makes most of them, by the flags of a row.

use super::penalties::{self, Penalty};
use super::{Game, Outcome, scene};
use crate::rules::Position;
use crate::world::CharId;

pub fn must_not_be_frozen(game: &Game, me: CharId) -> Outcome {
    must_not_be_under(game, me, Penalty::Frozen)
}

pub fn must_not_be_muted(game: &Game, me: CharId) -> Outcome {
    must_not_be_under(game, me, Penalty::Muted)
}

fn must_not_be_under(game: &Game, me: CharId, penalty: Penalty) -> Outcome {
    match penalties::explanation(game, me, penalty) {
        Some(why) => Err(why.into()),
        None => Ok(()),
    }
}

/// Refuses an act that is aimed at someone who ignores its doer.
pub fn must_not_be_ignored(game: &Game, me: CharId, other: CharId) -> Outcome {
    if scene::ignores(&game.world, other, me) {
        refuse!("{} is not listening to you.", game.world[other].name());
    }
    Ok(())
}

/// Refuses a dealing that would have to name a member of staff who is `invis`.
pub fn must_be_visible(game: &Game, me: CharId) -> Outcome {
    if game.world[me].is_wizinvis() {
        refuse!("That would give you away, since it needs your name. Type 'invis' to be seen first.");
    }
    Ok(())
}

pub fn require_position(game: &Game, me: CharId, least: Position) -> Outcome {
    let position = game.world[me].position();
    if position >= least {
        return Ok(());
    }
    match position {
        Position::Sleeping => refuse!("You are asleep. Type 'wake' first."),
        Position::Fighting => refuse!("Not in the middle of a fight! You could 'flee'."),
        _ => refuse!("You are {position}. Type 'stand' first."),
    }
}
