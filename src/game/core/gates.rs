//! The checks that many commands share. The dispatcher makes most of them, by the flags of a row.

use super::{Game, Outcome};
use crate::rules::Position;
use crate::world::CharId;

pub fn must_be_thawed(game: &Game, me: CharId) -> Outcome {
    match game.world[me].player_flags().and_then(|flags| flags.frozen_by) {
        Some(_) => refuse!("The staff have frozen you. You can only 'tell' them things, or 'quit'."),
        None => Ok(()),
    }
}

pub fn must_have_voice(game: &Game, me: CharId) -> Outcome {
    match game.world[me].player_flags().and_then(|flags| flags.muted_by) {
        Some(_) => refuse!("The staff have muted you. You can still 'tell' them things."),
        None => Ok(()),
    }
}

pub fn require_position(game: &Game, me: CharId, least: Position) -> Outcome {
    match game.world[me].position() {
        position if position >= least => Ok(()),
        Position::Sleeping => refuse!("You are asleep. Type 'wake' first."),
        Position::Fighting => refuse!("Not in the middle of a fight! You could 'flee'."),
        position => refuse!("You are {position}. Type 'stand' first."),
    }
}
